import type { FastifyRequest } from 'fastify';
import { bestLanguage, type SiteLanguage } from '#protocol/languages/rules.ts';
import type { Platform } from '#server/platform/index.ts';
import type { User } from './tables.ts';
import { findUserByEmail, settingsOf } from './users.ts';

/** The language to write to a user in: their choice, or else that of their browser. */
export function languageOf(user: User | null): SiteLanguage {
  const { language, browser_language } = settingsOf(user);
  return bestLanguage([language, browser_language]);
}

/** Our client names the language that it is showing. */
export const languageAsked = (request: FastifyRequest): SiteLanguage =>
  bestLanguage(request.headers['accept-language']?.split(',') ?? []);

export function addressInOwnLanguage({ mailer }: Platform): void {
  mailer.findLanguageWith(async (tx, to) => languageOf((await findUserByEmail(tx, to)) ?? null));
}
