export const EXAMPLE_TEXT = `At dawn a heron stands in the creek behind the harbour, its beak an inch above the mud, waiting for an eel. Crabs sidle between the reeds, and samphire, a fleshy little plant, reddens along the shore.

Science calls such a marsh a community. Its animals trade energy with their environment, build structures, and pass information to the next generation, as living things do everywhere.

When the tide turns, a fisherman drags his dinghy up the slipway. He coils a rope, rinses a bucket and eats a sandwich of sardines and pickles, while the gulls quarrel over the crust. Then he pulls on his boots, pockets his pipe and climbs the steps to the pub, where a kettle, a dartboard and a spaniel are waiting by the stove. The landlady brings him a mug of cider and a pasty. Rain taps on the shutters, a candle gutters in its saucer, and he dozes over a crossword, the pencil still behind his ear.
`;

/** The noun that is chosen when the page opens. */
export const EXAMPLE_CARET = EXAMPLE_TEXT.indexOf('structures');
