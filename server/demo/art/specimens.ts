import sharp from 'sharp';

const bust = (x: number, y: number, scale: number): string =>
  `<g transform="translate(${x} ${y}) scale(${scale})" fill="#8a7f96">
    <circle r="42"/><path d="M-80 140a80 84 0 0 1 160 0z"/></g>`;

const line = (y: number, width: number): string =>
  `<rect x="270" y="${y}" width="${width}" height="16" rx="8" fill="#b9b2c4"/>`;

const CARD = `<rect x="20" y="20" width="600" height="360" rx="24" fill="#f4f0e6"/>
  <path d="M20 44a24 24 0 0 1 24-24h552a24 24 0 0 1 24 24v52H20z" fill="#35597a"/>
  <text x="50" y="72" font-family="sans-serif" font-size="34" font-weight="700" fill="#fff">SPECIMEN</text>
  <rect x="50" y="125" width="190" height="220" rx="10" fill="#ddd7e6"/>${bust(145, 205, 1)}
  ${line(140, 280)}${line(190, 200)}${line(240, 240)}${line(290, 150)}`;

const draw = (shapes: string): Promise<Buffer> =>
  sharp(
    Buffer.from(
      `<svg xmlns="http://www.w3.org/2000/svg" width="640" height="400"><rect width="640" height="400" fill="#3b3644"/>${shapes}</svg>`,
    ),
  )
    .jpeg()
    .toBuffer();

let drawn: Promise<{ id_front: Buffer; selfie: Buffer }> | undefined;

/** A drawing of an ID, and of a figure who holds it. */
export function specimens(): NonNullable<typeof drawn> {
  const selfie = `${bust(260, 150, 1.8)}<g transform="translate(390 220) scale(.35)">${CARD}</g>`;
  return (drawn ??= Promise.all([draw(CARD), draw(selfie)]).then(([id_front, selfie]) => ({
    id_front,
    selfie,
  })));
}
