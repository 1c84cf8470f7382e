export const whole = (value: number): string => Math.round(value).toLocaleString('en');

/** `9,999`, `421K`. */
export const compact = (value: number): string =>
  value < 10_000 ? whole(value) : value.toLocaleString('en', { notation: 'compact' });

export const percent = (share: number): string =>
  share > 0 && share < 0.005 ? '<1%' : `${Math.round(share * 100)}%`;

/** A WordNet form as it is written in running text. */
export const spaced = (form: string): string => form.replaceAll('_', ' ');
