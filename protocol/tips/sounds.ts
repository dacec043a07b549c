const SPECIAL_AMOUNTS = [9, 69, 169, 321, 420, 666, 777, 1000] as const;
const LEVEL_FLOORS = [1, 15, 100, 500, 1000];

export type TipSound = `special-${(typeof SPECIAL_AMOUNTS)[number]}` | `level-${1 | 2 | 3 | 4 | 5}`;

export interface SoundRules {
  /** The room's setting. Off, every tip plays its level's sound. */
  easterEggSound: boolean;
  isWhitelabel: boolean;
}

export function tipSoundFor(tokens: number, rules: SoundRules): TipSound {
  const special = SPECIAL_AMOUNTS.find((amount) => amount === tokens);
  if (special && rules.easterEggSound && !(special === 1000 && rules.isWhitelabel)) {
    return `special-${special}`;
  }
  return `level-${LEVEL_FLOORS.filter((floor) => tokens >= floor).length}` as TipSound;
}
