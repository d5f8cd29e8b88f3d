/** In bytes of UTF-8. It leaves room in a request for JSON's escapes, which make up to six bytes of one. */
const pieceSize = 250_000;

/** Cuts a text between characters, so that each piece is valid by itself. There is always one. */
export function piecesOf(text: string): string[] {
  const [encoder, room] = [new TextEncoder(), new Uint8Array(pieceSize)];
  const pieces: string[] = [];
  let rest = text;
  do {
    // It stops before a character that does not fit, and so never inside a surrogate pair.
    const { read } = encoder.encodeInto(rest, room);
    pieces.push(rest.slice(0, read));
    rest = rest.slice(read);
  } while (rest);
  return pieces;
}
