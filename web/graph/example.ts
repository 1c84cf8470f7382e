export const EXAMPLE = {
  title: 'Example: four towns',
  text: `Dimitar is married to Daniela. Daniela lives in Ravda. Dimitar works at Aurora Hotel. Aurora Hotel is located in Ravda.

Ivan is married to Maria. Maria lives in Ravda. Ivan lives in Ravda. Ivan works at Aurora Hotel.

Georgi is married to Elena. Elena lives in Burgas. Georgi lives in Burgas. Georgi works at Neptun Shipping. Neptun Shipping is located in Burgas.

Petar is married to Vera. Vera lives in Nesebar. Petar lives in Nesebar. Petar works at Neptun Shipping.

Stefan is married to Nadia. Nadia lives in Sozopol. Stefan lives in Sozopol.

Boris is married to Irina. Irina lives in Sozopol. Irina works at Neptun Shipping.

Vera works at Aurora Hotel. Elena works at Neptun Shipping.

Nesebar is located near Ravda. Ravda is located near Nesebar. Sozopol is located near Burgas. Burgas is located near Sozopol. Ravda is located near Burgas.
`,
};
