/** Tokenises a part of the window, given in UTF-16 units, into `PIECES_AT`, and returns the number of tokens. */
export declare function split(start: i32, end: i32): i32;
