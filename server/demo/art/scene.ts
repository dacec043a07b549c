import * as interiors from './interiors.ts';
import * as landscapes from './landscapes.ts';
import { PALETTES, type Palette } from './palettes.ts';
import { diceFor, type Layers } from './svg.ts';

const MOTIFS = { ...interiors, ...landscapes };

/** What decides someone's art. The name seeds every random choice in it. */
export interface Look {
  username: string;
  motif: keyof typeof MOTIFS;
  palette: keyof typeof PALETTES;
}

export function sceneFor(look: Look): { palette: Palette; layers: Layers } {
  const palette = PALETTES[look.palette];
  return { palette, layers: MOTIFS[look.motif](palette, diceFor(look.username)) };
}
