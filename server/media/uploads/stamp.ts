import sharp from 'sharp';

/**
 * A 3 by 5 pixel face, one octal digit to a row, for all that a username can hold. A server need
 * have no fonts.
 */
const GLYPHS: Record<string, string> = Object.fromEntries(
  `a25755 b65656 c34443 d65556 e74647 f74644 g34553 h55755 i72227 j11152 k55655 l44447 m57755
  n65555 o25552 p65644 q25573 r65655 s34216 t72222 u55557 v55552 w55775 x55255 y55222 z71247
  075557 126227 261247 361216 455711 574616 634757 771222 875757 975716 _00007 -00700 #57575`
    .split(/\s+/)
    .map((glyph) => [glyph.charAt(0), glyph.slice(1)]),
);

function outlineOf(text: string): string {
  return [...text.toLowerCase()]
    .flatMap((letter, place) =>
      [...(GLYPHS[letter] ?? '')].flatMap((row, y) =>
        [0, 1, 2].map((x) => (Number(row) & (4 >> x) ? `M${place * 4 + x} ${y}h1v1h-1z` : '')),
      ),
    )
    .join('');
}

/** A see-through PNG that has the text in three places, so that cropping does not remove it. */
export function stampOf(text: string, size: { width: number; height: number }): Promise<Buffer> {
  const { width, height } = size;
  const length = text.length * 4;
  const pixel = Math.min(Math.max(2, Math.round(width / 300)), (width * 0.9) / length);
  const outline = outlineOf(text);
  const copies = [0.08, 0.5, 0.92].map((part) => {
    const [x, y] = [(width - length * pixel) * part, (height - 5 * pixel) * part].map(Math.round);
    return `<g transform="translate(${x} ${y}) scale(${pixel})" opacity="0.45">
      <path d="${outline}" transform="translate(0.5 0.5)"/><path d="${outline}" fill="#fff"/></g>`;
  });
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">${copies.join('')}</svg>`;
  return sharp(Buffer.from(svg)).png({ compressionLevel: 1 }).toBuffer();
}
