import type { Gender } from '#protocol/account/user.ts';
import type { Look } from './art/index.ts';

/** An invented adult performer. Any likeness to a real one is chance. */
export interface Persona extends Look {
  username: string;
  displayName: string;
  gender: Gender;
  /** ISO 3166-1. */
  country: string;
  tags: string[];
  bio: string;
  subject: string;
}

type Row = [
  username: string,
  displayName: string,
  gender: Gender,
  country: string,
  motif: Look['motif'],
  palette: Look['palette'],
  tags: string,
  subject: string,
  bio: string,
];

// prettier-ignore
const ROWS: Row[] = [
  ['demo_live', 'Vivian Vale', 'f', 'US', 'stage', 'cabaret', 'cabaret music chatty', 'The curtain never falls here. Say hello and try a tip ✨', 'Twelve years of cabaret, and I still get butterflies when the lights come up. This room is always open.'],
  ['luna_marlowe', 'Luna Marlowe', 'f', 'GB', 'ridges', 'twilight', 'storytime cozy night-owl', 'Midnight stories and a pot of Earl Grey 🌙', 'Bookseller by day. After dark I read ghost stories aloud and judge your taste in biscuits.'],
  ['dante_rios', 'Dante Ríos', 'm', 'CO', 'horizon', 'sunset', 'dance salsa spanish', 'Salsa hour! You pick the song, I bring the footwork', 'Dance teacher from Cali. Two left feet are welcome here.'],
  ['mika_and_jo', 'Mika & Jo', 'c', 'FI', 'aurora', 'boreal', 'travel games cozy', 'Cabin night under the northern lights. Ask us anything', 'Married nine years, on the road for three. We still argue about the map.'],
  ['nova_sinclair', 'Nova Sinclair', 't', 'CA', 'mirrorball', 'orchid', 'disco glam dance canadian', 'Disco until sunrise 🪩 Requests are open', 'Vinyl collector, sequin hoarder, and the last one off every dance floor.'],
  ['coral_quinn', 'Coral Quinn', 'f', 'AU', 'waves', 'lagoon', 'surf fitness chatty', 'Back from the beach, still salty. Come and chat', 'Surf coach on the east coast. I stream when the waves are flat.'],
  ['akira_neon', 'Akira', 'm', 'JP', 'skyline', 'neon', 'music synth night-owl', 'Live synth set from the 31st floor', 'I build synthesizers, and sometimes they even work.'],
  ['saffron_lee', 'Saffron Lee', 'f', 'SG', 'lanterns', 'ember', 'cooking chatty cozy', 'Late supper: chilli noodles and gossip 🌶️', 'Former line cook. Bring an appetite and a good story.'],
  ['demo_model', 'Ruby Hart', 'f', 'IE', 'arches', 'rose', 'music chatty new', 'First night on Footlight. Come and say hello', 'Singer, collector of odd teacups, and new to all this.'],
  ['demo_model2', 'Theo Banks', 'm', 'NZ', 'orbit', 'cobalt', 'science games chatty', 'Stargazing and terrible puns', 'I run the evening tour at a planetarium. Ask me about Saturn.'],
  ['ivy_delacroix', 'Ivy Delacroix', 'f', 'FR', 'palms', 'jungle', 'art plants french', 'Painting in the greenhouse 🌿', 'Illustrator, with eighty-four houseplants and no room for a sofa.'],
  ['the_harlows', 'The Harlows', 'c', 'US', 'stage', 'cobalt', 'music duets comedy', 'Duets by request, harmonies not guaranteed', 'One piano, two voices, and twenty years of practice at interrupting each other.'],
  ['zara_solis', 'Zara Solís', 't', 'MX', 'arches', 'sunset', 'makeup glam spanish', 'Get ready with me: golden hour look', 'Make-up artist for film and theatre. I will talk you into the bold lipstick.'],
  ['freya_north', 'Freya North', 'f', 'NO', 'ridges', 'glacier', 'hiking yoga outdoors', 'Slow stretching after a long climb', 'Mountain guide in summer, yoga teacher once the passes close.'],
  ['marco_bellini', 'Marco Bellini', 'm', 'IT', 'waves', 'ember', 'guitar cooking italian', 'Guitar on the terrace while the sauce simmers', 'I cook like my grandmother and sing like her neighbour.'],
  ['pixel_paloma', 'Paloma', 'f', 'ES', 'horizon', 'neon', 'games retro spanish', 'Arcade night 🕹️ Beat my score and name the next game', 'I repair pinball machines and take high scores personally.'],
  ['amara_gold', 'Amara Gold', 'f', 'ZA', 'mirrorball', 'champagne', 'jazz glam music', 'Jazz standards and a glass of something cold', 'Lounge singer. Slow songs, long evenings, good company.'],
  ['sasha_and_kit', 'Sasha & Kit', 'c', 'DE', 'skyline', 'twilight', 'dj dance german', 'Rooftop set, back to back', 'We met in a queue for a club and never did get in.'],
  ['celeste_moon', 'Celeste Moon', 't', 'BR', 'orbit', 'orchid', 'tarot cozy portuguese', 'Three-card readings all evening 🔮', 'Tarot for fun, advice for free, and a cat who walks across the cards.'],
  ['rowan_ash', 'Rowan Ash', 'm', 'GB', 'aurora', 'orchid', 'poetry storytime asmr', 'Quiet hour: poems and rain on the window', 'Voice actor. You may have heard me apologise for a delayed train.'],
  ['kiki_tropicale', 'Kiki Tropicale', 'f', 'DO', 'palms', 'sunset', 'dance cocktails spanish', 'Mixing drinks, spilling secrets 🍹', 'Bartender for ten years. I have heard everything and repeat only the best of it.'],
  ['wren_atelier', 'Wren', 't', 'NL', 'lanterns', 'lagoon', 'fashion art chatty', 'Sewing a gown by Friday. Keep me awake', 'Costume maker. Everything I wear started as a curtain.'],
  ['ana_and_luca', 'Ana & Luca', 'c', 'RO', 'stage', 'ember', 'tango dance romanian', 'Tango practice, mistakes included', 'Partners on the floor since 2012, and off it since the week after.'],
  ['jade_okafor', 'Jade Okafor', 'f', 'NG', 'arches', 'boreal', 'comedy chatty fitness', 'Trying out new jokes. Be honest, but not too honest', 'Stand-up comic and reluctant runner.'],
];

/** `demo_live` comes first. Neighbours differ in gender and look, so any first few make a good grid. */
export const PERSONAS: Persona[] = ROWS.map(
  ([username, displayName, gender, country, motif, palette, tags, subject, bio]) => ({
    ...{ username, displayName, gender, country, motif, palette, subject, bio },
    tags: tags.split(' '),
  }),
);
