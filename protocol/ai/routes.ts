import * as z from 'zod/mini';
import { idParam, idParams, pageParam, text } from '../moderation/schemas.ts';
import { route } from '../route.ts';
import { ok, usernameParams } from '../schemas.ts';
import {
  botFields,
  exchange,
  persona,
  personaFields,
  personaSort,
  PROMPT_LENGTH,
} from './records.ts';

const asking = {
  method: 'POST',
  access: 'member',
  limit: 'spend',
  idempotent: true,
  params: idParams,
  body: z.object({ message: text(PROMPT_LENGTH), expected_price: z.nullish(z.number()) }),
  response: z.extend(ok, { exchange_id: z.number() }),
} as const;

export const aiRoutes = {
  browse: route({
    method: 'GET',
    path: '/ai/browse/:url',
    summary: 'AI personas: `all`, `girls`, `men` or `trans`. `nsfw=1` adds those for adult talk.',
    access: 'anyone',
    limit: 'read',
    params: z.object({ url: z.string().check(z.maxLength(100)) }),
    query: z.object({
      p: pageParam,
      nsfw: z._default(z.stringbool(), false),
      sort: z.catch(personaSort, 'popular'),
    }),
    response: z.extend(ok, {
      userList: z.array(persona),
      totalCount: z.number(),
      perPageCount: z.number(),
      nsfw: z.boolean(),
    }),
  }),
  persona: route({
    method: 'GET',
    path: '/ai/model/:username',
    summary: "A persona, with the caller's latest exchanges with it, oldest first.",
    access: 'anyone',
    limit: 'read',
    params: usernameParams,
    response: z.extend(ok, {
      model: persona,
      exchanges: z.array(exchange),
      /** Where someone who thinks of harming themselves can get help. */
      crisisHelp: z.string(),
    }),
  }),
  portrait: route({
    method: 'GET',
    path: '/ai/model/:username/portrait',
    summary: "A persona's picture.",
    access: 'anyone',
    limit: 'read',
    params: usernameParams,
    response: 'image/jpeg',
  }),
  say: route({
    ...asking,
    path: '/ai/chat/:id',
    summary:
      'Says something to a persona. Its price is held until `v3.ai.update` brings the answer.',
  }),
  requestImage: route({
    ...asking,
    path: '/ai/image/generate/prompt/:id',
    summary: 'Asks a persona for a picture. Its price is held until staff have approved it.',
  }),
  image: route({
    method: 'GET',
    path: '/ai/image/:id',
    summary: "The picture of one of the caller's exchanges, marked as made by AI.",
    access: 'member',
    limit: 'read',
    params: idParams,
    response: 'image/jpeg',
  }),
  clear: route({
    method: 'DELETE',
    path: '/ai/chat/:id',
    summary: "Deletes the caller's finished exchanges with a persona.",
    access: 'member',
    limit: 'write',
    params: idParams,
    response: ok,
  }),
};

const bot = z.extend(ok, { bot: z.nullable(botFields), messagePrice: z.number() });
const staffWrite = { method: 'POST', access: 'admin', limit: 'write', response: ok } as const;

export const personaRoutes = {
  bot: route({
    method: 'GET',
    path: '/ai/bot',
    summary: "The caller's own bot, if they have ever set one up.",
    access: 'model',
    limit: 'read',
    response: bot,
  }),
  saveBot: route({
    method: 'POST',
    path: '/ai/bot',
    summary: "Changes the caller's bot. Switching it on needs `consent`.",
    access: 'model',
    limit: 'write',
    body: z.extend(botFields, { consent: z._default(z.boolean(), false) }),
    response: ok,
  }),
  list: route({
    method: 'GET',
    path: '/admin/ai/personas',
    summary: "The site's own personas, shown or not.",
    access: 'admin',
    limit: 'read',
    response: z.extend(ok, {
      personas: z.array(z.extend(personaFields, { id: z.number(), delivered: z.number() })),
    }),
  }),
  create: route({
    ...staffWrite,
    path: '/admin/ai/personas',
    summary: 'Adds a persona.',
    body: personaFields,
  }),
  change: route({
    ...staffWrite,
    path: '/admin/ai/personas/:id',
    summary: 'Changes a persona.',
    params: idParams,
    body: personaFields,
  }),
  setPortrait: route({
    ...staffWrite,
    path: '/admin/ai/personas/:id/portrait',
    summary: 'Gives a persona a picture that it made for the caller. No photo can be uploaded.',
    params: idParams,
    body: z.object({ exchange_id: idParam }),
  }),
};
