import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readChat } from '../../src/io/documents/chat.ts';
import { mangled } from '../mangle.ts';

const said = (text: string) => text.trim().replace(/\s+/g, ' ');

test.each([
  ['the boy [/] boy fell .', 'the boy fell .'],
  ['<the tall girl> [//] the woman washes .', 'the woman washes .'],
  ['<<a jar> [?] of> [* s:r] [///] a tin .', 'a tin .'],
  ['&-um the &+st stool (..) uh tips &=laughs .', 'the stool tips .'],
  ['a kibben [: kitten] [* p:n] sleeps .', 'a kitten sleeps .'],
  ['a tog@u [: dog] [/] dog barks . [+ gram]', 'a dog barks .'],
  ['an ice+cream and a teddy_bear !', 'an ice cream and a teddy bear !'],
  ['(be)cause 0the wa:ter is xxx +...', 'because water is .'],
  ['+< the ⌈2 ˈwindow ⌉2 „ right +/?', 'the window , right ?'],
  ['nana@f has leche@s:spa &*INV:mhm . \u001510_250\u0015', 'nana has .'],
  ['[- spa] la casa .', ''],
])('%s', (tier, expected) => expect(said(readChat(`*PAR:\t${tier}\n`, 'a.cha').text)).toBe(expected));

const transcript = [
  '@Begin',
  '@Participants:\tPAR Participant,',
  '\tINV Investigator',
  '@ID:\teng|clinic|PAR|71;|female|Control||Participant|||',
  '*INV:\tdescribe the picture .',
  '*PAR:\ta boy on',
  '\ta stool .',
  '%com:\tpoints at the',
  '\tcupboard',
  '*PAR:\t<a sink [: .',
  'stray words',
  '*PAR:\ta plate .',
  '@End',
].join('\r\n');

test('keeps one speaker, at the offsets of the file, past bad tiers', () => {
  const { text, fields, warnings } = readChat(transcript, 'a.cha', ['par']);
  expect(said(text)).toBe('a boy on a stool . a sink a plate .');
  expect(text.indexOf('plate')).toBe(transcript.indexOf('plate'));
  expect(fields).toMatchObject({ speaker: 'PAR', group: 'Control', sex: 'female' });
  expect(warnings.map((warning) => warning.line)).toEqual([10, 11]);
});

test('an absent speaker gets the names of those present', () => {
  expect(() => readChat(transcript, 'a.cha', ['CHI'])).toThrow(
    'a.cha: no speaker CHI. Its speakers are PAR, INV.',
  );
});

const CODES = [
  ...'<>[]/:+&@*% \t\r\n\u0015(.)0a𐐀„↫',
  '\n*A:',
  '[/]',
  '[: ',
  '[- ',
  '\n@ID:',
  '|',
  '\n@Participants:',
];

test('whatever an utterance holds, its codes are blanked and the next one stays in its place', () => {
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...CODES), maxLength: 60, size: 'max' }), (tier) => {
      const content = `*A:\t${tier}\n*A:\tzebra .`;
      const { text } = readChat(content, 'a.cha');
      expect(text).toHaveLength(content.length);
      expect(text.indexOf('zebra')).toBe(content.indexOf('zebra'));
      expect(text).not.toMatch(/[[\]<>&@*%+:()]/);
    }),
    { numRuns: 1000 },
  );
});

test('a mangled transcript is read or clearly refused', () => {
  fc.assert(
    fc.property(mangled(transcript, CODES), (content) => {
      try {
        readChat(content, 'a.cha', ['INV']);
      } catch (error) {
        expect(error).toMatchObject({ name: 'InputError', file: 'a.cha' });
      }
    }),
    { numRuns: 1000 },
  );
});
