/** Five colours, from the darkest to the lightest, and one that stands against them. */
export type Palette = Record<'night' | 'deep' | 'mid' | 'glow' | 'light' | 'accent', string>;

function palette(colours: string): Palette {
  const [night = '', deep = '', mid = '', glow = '', light = '', accent = ''] = colours.split(' ');
  return { night, deep, mid, glow, light, accent };
}

export const PALETTES = {
  cabaret: palette('#16040f #560b2f #c2185b #ff7a59 #ffe9c2 #ffc247'),
  twilight: palette('#0d0a2b #2e2270 #7a4bb8 #f58fb0 #ffe8e0 #ffc98a'),
  sunset: palette('#22082e #6b1659 #e23e6b #ff9a4d #fff0b8 #ffd23f'),
  boreal: palette('#03121f #083549 #0f7f7c #4df0b0 #e3fff4 #9d7bff'),
  orchid: palette('#13052b #431078 #a22bd1 #ff6ad5 #ffe6fa #5ee1ff'),
  lagoon: palette('#04253d #07597a #12a5b5 #8be8d4 #fff9e0 #ffb38a'),
  neon: palette('#070620 #1c1466 #5b2bd9 #ff3d9a #ffe3f4 #2ee6ff'),
  ember: palette('#1a0707 #5a1712 #c8431b #ffa23e #fff1c9 #ff5f6d'),
  rose: palette('#2b0b22 #7a2350 #dd5c82 #ffb0a3 #fff1e8 #ffd479'),
  cobalt: palette('#040a24 #0d2673 #2563eb #6cc7ff #eaf7ff #ffb86b'),
  jungle: palette('#03190f #0a4430 #1f8f58 #b4e06a #fbffd9 #ff8f6b'),
  glacier: palette('#0e2140 #28558a #6ba3d1 #cfe3f2 #ffffff #ffc2b0'),
  champagne: palette('#140d05 #45290e #a8702a #f2c46b #fff7df #ff9d7a'),
} satisfies Record<string, Palette>;
