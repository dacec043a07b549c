import type { Palette } from './palettes.ts';
import {
  below,
  box,
  circle,
  cycle,
  darkRoom,
  halo,
  HEIGHT,
  mix,
  repeat,
  shape,
  sky,
  sparkle,
  stars,
  stroke,
  WIDTH,
  type Dice,
  type Motif,
} from './svg.ts';

const moon = (p: Palette, x: number, y: number, radius: number): string =>
  halo(x, y, radius * 3.6, 'glow', 0.9) + circle(x, y, radius, p.light);

function ridge(dice: Dice, base: number, height: number, fill: string): string {
  const phase = dice(0, 100);
  const peaks = (x: number, length: number): number =>
    Math.asin(Math.sin(x / length + phase * length));
  return shape(
    below(
      (x) => base + height * (peaks(x, 130) * 0.6 + peaks(x, 47) * 0.2 + peaks(x, 17) * 0.05),
      8,
    ),
    fill,
  );
}

const pines = (dice: Dice, fill: string): string =>
  repeat(34, (i) => {
    const x = i * 48 + dice(-16, 16);
    const top = 800 - Math.abs(x - 800) * 0.24 - dice(0, 70);
    return repeat(7, (tier) =>
      shape(`M${x} ${top + tier * 38}l${20 + tier * 8} 78h${-40 - tier * 16}z`, fill),
    );
  });

export const ridges: Motif = (p, dice) => [
  sky +
    stars(p, dice, 380) +
    moon(p, dice(720, 880), 330, 120) +
    ridge(dice, 520, 85, mix(p.mid, p.glow, 0.4)),
  ridge(dice, 610, 80, mix(p.mid, p.deep, 0.3)) +
    halo(800, 720, 900, 'glow', 0.55, 110) +
    ridge(dice, 720, 65, p.deep),
  pines(dice, p.night),
];

export const aurora: Motif = (p, dice) => {
  const ribbon = (colour: keyof Palette, base: number): string => {
    const phase = dice(0, 6);
    return repeat(160, (i) => {
      const height = 330 + 60 * Math.sin(i / 5 + phase) + dice(0, 30);
      const foot = base + 95 * Math.sin(i / 19 + phase) + 26 * Math.sin(i / 7);
      return shape(box(i * 10, foot - height, 20, height), `url(#rise-${colour})`, 0.42);
    });
  };
  return [
    darkRoom + stars(p, dice, 700) + halo(800, 700, 1000, 'mid', 1, 420),
    ribbon('accent', 380) + ribbon('glow', 540),
    ridge(dice, 730, 70, mix(p.deep, p.night, 0.35)) + pines(dice, p.night),
  ];
};

export const horizon: Motif = (p, dice) => [
  `<g transform="scale(1 .8)">${sky}</g>` +
    stars(p, dice, 330) +
    halo(800, 430, 560, 'glow') +
    `<mask id="slats">${shape(box(0, 0, WIDTH, HEIGHT), '#fff')}${repeat(6, (i) => shape(box(0, 390 + i * 36, WIDTH, 5 + i * 3), '#000'))}</mask>` +
    `<g mask="url(#slats)">${circle(800, 400, 240, 'url(#orb)')}</g>` +
    shape(
      'M0 600V470l130-70 120 100 90-50 190 150zM1600 600V440l-110 50-120-90-150 130-60-20-90 90z',
      p.deep,
    ) +
    shape(box(0, 600, WIDTH, 300), p.night),
  halo(800, 620, 800, 'glow', 0.75, 130) +
    repeat(31, (i) =>
      stroke(`M${800 + (i - 15) * 60} 615L${800 + (i - 15) * 270} 900`, p.accent, 2.5, 0.7),
    ) +
    repeat(8, (i) => stroke(`M0 ${615 + i * i * 5.6}H${WIDTH}`, p.accent, 2.5, 0.7)),
  repeat(7, () => sparkle(dice(100, 1500), dice(70, 330), dice(10, 26), p.light)),
];

export const waves: Motif = (p, dice) => {
  const wave = (depth: number): string => {
    const phase = dice(0, 6);
    const path = below(
      (x) => 545 + depth * 56 + (9 + depth * 7) * Math.sin(x / (60 + depth * 22) + phase),
    );
    return stroke(path, p.light, 6, 0.45) + shape(path, mix(p.mid, p.night, depth / 5.5));
  };
  const gull = (): string =>
    stroke(`M${dice(250, 1300)} ${dice(150, 360)}q18-18 34 2q16-20 34-2`, p.light, 4.5, 0.85);
  return [
    `<g transform="scale(1 .8)">${sky}</g>` +
      halo(800, 500, 900, 'accent', 0.9, 380) +
      moon(p, 800, 430, 150) +
      wave(0),
    wave(1) + wave(2) + halo(800, 620, 260, 'light', 0.5, 90) + repeat(5, gull),
    wave(3) + wave(4) + wave(5),
  ];
};

export const skyline: Motif = (p, dice) => {
  const towers = (highest: number, fill: string, litShare: number): string =>
    repeat(16, (i) => {
      const [x, top] = [i * 102, dice(highest, highest + 220)];
      const windows = repeat(48, (n) =>
        dice(0, 1) < litShare
          ? shape(
              box(x + 13 + (n % 4) * 19, top + 22 + Math.floor(n / 4) * 30, 10, 15),
              cycle([p.accent, p.light, p.glow], n),
              dice(0.45, 1),
            )
          : '',
      );
      const mast = i % 4 === 1 ? box(x + 44, top - 55, 5, 55) : '';
      return shape(box(x, top, 94, HEIGHT) + mast, fill) + windows;
    });
  return [
    sky + stars(p, dice, 320) + moon(p, 860, 290, 125) + towers(380, mix(p.mid, p.deep, 0.35), 0),
    towers(450, p.deep, 0.16) + halo(800, 900, 1100, 'glow', 0.7, 300),
    towers(570, p.night, 0.36),
  ];
};

export const orbit: Motif = (p, dice) => {
  const rings = (sweep: 0 | 1): string =>
    `<g transform="rotate(-17 800 450)">${repeat(4, (i) => {
      const radius = 320 + i * 42;
      return stroke(
        `M${800 - radius} 450a${radius} ${radius * 0.24} 0 0 ${sweep} ${radius * 2} 0`,
        cycle([p.accent, p.light], i),
        16 - i * 4,
        0.85,
      );
    })}</g>`;
  return [
    darkRoom +
      halo(350, 250, 620, 'mid', 0.7) +
      halo(1300, 720, 560, 'glow', 0.45) +
      stars(p, dice, HEIGHT) +
      stars(p, dice, HEIGHT),
    circle(290, 250, 46, 'url(#orb)') +
      circle(1330, 660, 68, 'url(#orb)') +
      repeat(8, () => sparkle(dice(80, 1520), dice(80, 820), dice(10, 26), p.light)),
    halo(800, 450, 430, 'glow', 0.7) + rings(1) + circle(800, 450, 215, 'url(#orb)') + rings(0),
  ];
};

export const palms: Motif = (p, dice) => {
  const frond = (x: number, y: number, degrees: number, scale: number, fill: string): string => {
    const leaves = repeat(17, (i) => {
      const [along, droop] = [60 + i * 30, (i * i) / 3.2];
      const length = 175 * Math.sin((i + 3) / 6.8);
      const leaf = (side: number): string =>
        `M${along} ${droop}q14 ${side * length * 0.5} ${70 + i * 3} ${side * length}q-34 ${-side * length * 0.55} ${-58 - i * 3} ${-side * length}z`;
      return shape(leaf(1) + leaf(-1), fill);
    });
    return `<g transform="translate(${x} ${y}) rotate(${degrees + dice(-7, 7)}) scale(${scale})">${stroke('M0 0Q300 -10 560 86', fill, 8)}${leaves}</g>`;
  };
  const bothSides = (half: () => string): string =>
    `${half()}<g transform="translate(${WIDTH}) scale(-1 1)">${half()}</g>`;
  return [
    sky + halo(800, 640, 800, 'accent', 0.7, 380) + moon(p, 800, 450, 170),
    bothSides(() => frond(0, 620, -32, 1, p.deep) + frond(330, 960, -66, 0.85, p.deep)),
    bothSides(() => frond(-30, 40, 6, 1.05, p.night) + frond(-20, 900, -36, 1.05, p.night)),
  ];
};
