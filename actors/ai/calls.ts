import { openRemedy } from '#actors/billing/remedy.ts';
import { commandOf, loaderOf } from '#actors/shell/calls.ts';
import type { Command } from '#actors/shell/action.ts';
import type { Exchange, PersonaFields } from '#protocol/ai/records.ts';
import { aiRoutes, personaRoutes } from '#protocol/ai/routes.ts';

export const loadPersonas = loaderOf(aiRoutes.browse);
export const loadPersona = loaderOf(aiRoutes.persona);
export const clearConversation = commandOf(aiRoutes.clear);
export const loadBot = loaderOf(personaRoutes.bot);
export const saveBot = commandOf(personaRoutes.saveBot);
export const loadOwnPersonas = loaderOf(personaRoutes.list);
export const setPortrait = commandOf(personaRoutes.setPortrait);

export const savePersona: Command<{ id?: number; body: PersonaFields }> = (app, { id, body }) =>
  id
    ? app.api(personaRoutes.change, { params: { id }, body })
    : app.api(personaRoutes.create, { body });

interface Asking {
  id: number;
  kind: Exchange['kind'];
  message: string;
  price: number;
}

export const ask: Command<Asking> = (app, { id, kind, message, price }, idempotencyKey) =>
  app
    .api(kind === 'text' ? aiRoutes.say : aiRoutes.requestImage, {
      ...{ params: { id }, idempotencyKey },
      body: { message, expected_price: price },
    })
    .catch((error: unknown) => {
      openRemedy(app, error, price);
      throw error;
    });
