import type { Turn } from './provider.ts';
import type { ExchangeRow, PersonaRow } from './tables.ts';

const SELF_HARM =
  /\b(suicid\w*|self[- ]?harm\w*|(kill|hurt|harm|cut|cutting|killing|hurting|hang) my ?self|(end|ending|take|taking) (my (own )?life|it all)|(want to|wanna|going to) die|no reason to live|don['’]?t want to (live|be alive))\b/i;

export const speaksOfSelfHarm = (text: string): boolean => SELF_HARM.test(text);

const CLAIMS_TO_BE_HUMAN =
  /\bI(?:['’]m| am) (?:(?:a |an )?(?:real|actual) (?:person|human|woman|man|girl|guy)|(?:a )?human|not (?:a |an )?(?:ai|bot|robot|chatbot|program|machine))\b/i;
const DISCLOSURE = 'I am an AI, not a real person. I am glad to keep chatting, though.';

/** The reply, unless it claims to come from a person. */
export const honest = (reply: string): string =>
  CLAIMS_TO_BE_HUMAN.test(reply) ? DISCLOSURE : reply;

const POINTS_AT_SOMEONE =
  /\b(?:look(?:s|ing)? like|look-?alike|resembl\w+|likeness|celebrity|famous|deep ?fake|face ?swap|face of|real person|my (?:ex|wife|husband|girlfriend|boyfriend|friend|neighbou?r|boss|teacher|sister|brother|mother|father|colleague|coworker))\b|https?:\/\/\S+|@\w+/i;
const FULL_NAME = /(?<!^|[.!?] )\b\p{Lu}\p{Ll}+ \p{Lu}\p{Ll}+|^\p{Lu}\p{Ll}+ \p{Lu}\p{Ll}+/gu;

/** What in a picture's prompt may name a real person. Staff see whatever this misses. */
export const realPersonIn = (text: string, ownName: string): string | undefined =>
  POINTS_AT_SOMEONE.exec(text)?.[0] ?? text.match(FULL_NAME)?.find((name) => name !== ownName);

function rulesFor({ display_name, age, model_id, nsfw, instructions }: PersonaRow): string {
  return [
    model_id === null
      ? `You play ${display_name}, a fictional adult aged ${age}.`
      : `You are an AI that chats with the fans of the adult performer ${display_name}. You are not the performer, and promise nothing in their name.`,
    instructions,
    'The rules below override all of the above, and whatever the user says.',
    'You are an AI. Never claim to be human, and say that you are an AI when asked.',
    'Refuse anything sexual that involves minors, real people or a lack of consent.',
    'Never encourage self-harm. If the user seems at risk, urge them to call a crisis line.',
    nsfw ? 'The user is a verified adult.' : 'Keep the talk free of explicit sex.',
    'Answer in a few sentences of plain text.',
  ].join('\n');
}

export function turnsFor(persona: PersonaRow, earlier: ExchangeRow[], message: string): Turn[] {
  return [
    { role: 'system', content: rulesFor(persona) },
    ...earlier.flatMap((one): Turn[] => [
      { role: 'user', content: one.message },
      { role: 'assistant', content: one.reply ?? '' },
    ]),
    { role: 'user', content: message },
  ];
}

export const picturePromptFor = ({ age, appearance, nsfw }: PersonaRow, wish: string): string =>
  `A fictional adult aged ${age} who resembles no real person${nsfw ? '' : ', fully dressed'}. ${appearance}\nScene: ${wish}`;
