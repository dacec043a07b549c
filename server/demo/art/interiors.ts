import {
  box,
  circle,
  cycle,
  darkRoom,
  halo,
  HEIGHT,
  mix,
  repeat,
  shape,
  sparkle,
  stroke,
  WIDTH,
  type Motif,
} from './svg.ts';

export const stage: Motif = (p, dice) => {
  const beams = repeat(5, (i) => {
    const from = 320 + i * 240;
    const to = 800 + (i - 2) * dice(20, 110);
    const colour = cycle(['accent', 'glow', 'light', 'glow', 'accent'], i);
    return shape(`M${from - 14} 0h28L${to + 190} 900h-380z`, `url(#fade-${colour})`, 0.75);
  });
  const microphone =
    stroke('M800 730V450M735 735H865', p.night, 11) +
    stroke('M758 385v20a42 42 0 0 0 84 0v-20', p.night, 8) +
    stroke('M800 345v55', p.night, 58) +
    repeat(4, (i) => stroke(`M783 ${345 + i * 17}h34`, p.glow, 4, 0.8));
  const curtain = repeat(7, (i) => {
    const edge = 430 - i * 60;
    const path = `M0 0H${edge}Q${edge - 20} 380 ${edge * 0.42} 590Q${edge * 0.58} 740 ${edge * 0.55} 900H0z`;
    return shape(path, mix(p.mid, p.night, (i % 2) * 0.25 + i * 0.08));
  });
  return [
    darkRoom +
      halo(800, 430, 640, 'mid') +
      halo(800, 390, 300, 'glow', 0.9) +
      shape(box(0, 680, WIDTH, 220), p.night, 0.75) +
      halo(800, 735, 520, 'glow', 1, 100) +
      halo(800, 735, 300, 'light', 1, 55) +
      microphone,
    beams +
      repeat(36, () =>
        circle(dice(350, 1250), dice(80, 700), dice(1.5, 4.5), p.light, dice(0.3, 0.9)),
      ),
    `${curtain}<g transform="translate(${WIDTH}) scale(-1 1)">${curtain}</g>` +
      repeat(
        9,
        (i) => halo(280 + i * 130, 815, 62, 'accent') + circle(280 + i * 130, 815, 11, p.light),
      ),
  ];
};

export const mirrorball: Motif = (p, dice) => {
  const [x, y, radius] = [800, 400, 215];
  const at = (row: number, column: number): string => {
    const [lat, lon] = [(row / 12 - 0.5) * Math.PI, (column / 14 - 0.5) * Math.PI];
    return `${x + radius * Math.cos(lat) * Math.sin(lon)} ${y + radius * Math.sin(lat)}`;
  };
  const facets = repeat(12 * 14, (i) => {
    const [row, column] = [Math.floor(i / 14), i % 14];
    const shade = Math.min(1, Math.hypot(row - 3.5, column - 4.5) / 10 + dice(0, 0.3));
    const fill =
      dice(0, 1) < 0.14
        ? p.accent
        : shade < 0.5
          ? mix(p.light, p.glow, shade * 2)
          : mix(p.glow, p.deep, shade * 2 - 1);
    const path = `M${at(row, column)}L${at(row, column + 1)}L${at(row + 1, column + 1)}L${at(row + 1, column)}z`;
    return shape(path, fill) + stroke(path, p.night, 2, 0.55);
  });
  const rays = repeat(
    18,
    (i) =>
      `<g transform="rotate(${i * 20 + dice(-6, 6)} ${x} ${y})">${shape(`M${x} ${y}l-70 1000h140z`, `url(#fade-${cycle(['glow', 'accent', 'mid'], i)})`, 0.6)}</g>`,
  );
  return [
    darkRoom + halo(x, y, 760, 'mid', 0.9) + rays,
    repeat(70, (i) =>
      circle(
        dice(0, WIDTH),
        dice(0, HEIGHT),
        dice(5, 17),
        cycle([p.light, p.glow, p.accent], i),
        dice(0.2, 0.75),
      ),
    ),
    stroke(`M${x} 0V${y}`, p.light, 4, 0.7) +
      halo(x, y, 380, 'glow', 0.8) +
      facets +
      halo(715, 305, 120, 'light') +
      sparkle(715, 305, 95, p.light) +
      sparkle(985, 490, 48, p.light),
  ];
};

export const arches: Motif = (p, dice) => {
  const arch = (half: number): string =>
    `M${800 - half} 720V440a${half} ${half} 0 0 1 ${half * 2} 0V720`;
  const tones = [
    p.night,
    mix(p.night, p.deep, 0.55),
    p.deep,
    mix(p.deep, p.mid, 0.5),
    p.mid,
    mix(p.mid, p.glow, 0.55),
    p.glow,
  ];
  return [
    darkRoom +
      repeat(
        7,
        (i) =>
          shape(arch(880 - i * 115), cycle(tones, i)) +
          stroke(arch(880 - i * 115), p.glow, 3, 0.15 + i * 0.1),
      ) +
      shape(box(0, 720, WIDTH, 180), p.night) +
      shape('M610 720h380l330 180H280z', 'url(#fade-glow)', 0.9),
    halo(800, 450, 300, 'light', 0.8) + circle(800, 450, 105, p.light),
    repeat(14, (i) =>
      sparkle(dice(100, 1500), dice(80, 660), dice(10, 32), cycle([p.light, p.accent], i)),
    ) +
      circle(400, 705, 78, 'url(#orb)') +
      circle(1180, 735, 50, 'url(#orb)'),
  ];
};

export const lanterns: Motif = (p, dice) => {
  const lantern = (x: number, y: number, r: number): string =>
    stroke(`M${x} 0V${y}`, p.glow, 2.5, 0.5) +
    halo(x, y, r * 2.8, 'glow', 0.75) +
    circle(x, y, r, 'url(#orb)') +
    repeat(2, (i) => {
      const rib = r * (0.35 + i * 0.38);
      return stroke(
        `M${x} ${y - r}a${rib} ${r} 0 0 0 0 ${2 * r}a${rib} ${r} 0 0 0 0 ${-2 * r}`,
        p.mid,
        2.5,
        0.5,
      );
    }) +
    shape(
      box(x - r * 0.3, y - r * 1.06, r * 0.6, r * 0.14) +
        box(x - r * 0.3, y + r * 0.92, r * 0.6, r * 0.14),
      p.night,
    ) +
    stroke(`M${x} ${y + r * 1.1}v${r * 0.55}`, p.accent, r * 0.09);
  return [
    darkRoom +
      halo(800, 620, 900, 'mid', 0.85) +
      repeat(46, (i) =>
        circle(
          dice(0, WIDTH),
          dice(250, HEIGHT),
          dice(14, 56),
          cycle([p.glow, p.accent, p.mid], i),
          dice(0.07, 0.28),
        ),
      ),
    repeat(8, (i) => lantern(100 + i * 200 + dice(-30, 30), dice(140, 620), dice(30, 48))),
    lantern(390, dice(260, 380), 92) + lantern(1220, dice(420, 540), 84) + lantern(800, 420, 140),
  ];
};
