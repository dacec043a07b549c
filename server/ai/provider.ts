import * as z from 'zod/mini';
import { GENERATION_MS } from '#machines/ai/exchange.machine.ts';
import { SECOND } from '#server/platform/clock.ts';
import type { Platform } from '#server/platform/index.ts';
import { refuseFaults } from '#server/platform/settings.ts';
import { aiSettings } from './settings.ts';

export interface Turn {
  role: 'system' | 'user' | 'assistant';
  content: string;
}

/** The provider's own filter has stopped a prompt or an answer. */
export class Filtered extends Error {}

/** An OpenAI-compatible API. Each call throws if it brings nothing that can be used. */
export interface Provider {
  makesPictures: boolean;
  reply: (turns: Turn[]) => Promise<string>;
  picture: (prompt: string) => Promise<Buffer>;
  /** Does nothing unless a moderation model is set. */
  screen: (text: string) => Promise<void>;
  /** Gives up on every call that is under way. */
  abort: () => void;
}

const completion = z.object({
  choices: z.array(
    z.object({
      message: z.object({ content: z.nullish(z.string()) }),
      finish_reason: z.nullish(z.string()),
    }),
  ),
});
const images = z.object({ data: z.array(z.object({ b64_json: z.nullish(z.string()) })) });
const verdicts = z.object({
  results: z
    .array(z.object({ categories: z.record(z.string(), z.nullable(z.boolean())) }))
    .check(z.minLength(1)),
});
const failure = z.object({ error: z.object({ code: z.unknown() }) });
const FILTER_CODES: unknown[] = [
  'content_policy_violation',
  'moderation_blocked',
  'content_filter',
];

export function createProvider(platform: Platform): Provider | undefined {
  const { url, key, chatModel, imageModel, moderationModel } = platform.settings(aiSettings);
  if (!url) return undefined;
  if (!chatModel)
    refuseFaults([`FOOTLIGHT_AI_CHAT_MODEL is not set. ${aiSettings.chatModel.about}`]);
  const base = url.replace(/\/+$/, '');
  const running = new Set<AbortController>();
  let isStopped = false;

  async function post<Answer>(
    path: string,
    body: object,
    schema: z.ZodMiniType<Answer>,
  ): Promise<Answer> {
    if (isStopped) throw new Error('The server is stopping.');
    const controller = new AbortController();
    const timer = setTimeout(() => controller.abort(), GENERATION_MS - 20 * SECOND);
    running.add(controller);
    try {
      const response = await fetch(base + path, {
        method: 'POST',
        headers: {
          'content-type': 'application/json',
          ...(key && { authorization: `Bearer ${key}` }),
        },
        body: JSON.stringify(body),
        redirect: 'error',
        signal: controller.signal,
      });
      const answer: unknown = await response.json().catch(() => undefined);
      if (FILTER_CODES.includes(failure.safeParse(answer).data?.error.code)) throw new Filtered();
      // The body is left out, as it may repeat what the member wrote.
      if (!response.ok) throw new Error(`${path} answered with status ${response.status}.`);
      const parsed = schema.safeParse(answer);
      if (!parsed.success) throw new Error(`${path} gave an answer of an unknown shape.`);
      return parsed.data;
    } finally {
      clearTimeout(timer);
      running.delete(controller);
    }
  }

  return {
    makesPictures: imageModel !== undefined,
    async reply(messages) {
      const { choices } = await post(
        '/chat/completions',
        { model: chatModel, messages },
        completion,
      );
      if (choices[0]?.finish_reason === 'content_filter') throw new Filtered();
      const content = choices[0]?.message.content?.trim();
      if (!content) throw new Error('The reply was empty.');
      return content;
    },
    async picture(prompt) {
      // GPT image models always answer in base64, and refuse to be asked for it.
      const format = imageModel?.startsWith('gpt-image') ? {} : { response_format: 'b64_json' };
      const request = { model: imageModel, prompt, n: 1, size: '1024x1024', ...format };
      const encoded = (await post('/images/generations', request, images)).data[0]?.b64_json;
      if (!encoded) throw new Error('No picture came in base64. Addresses are not followed.');
      return Buffer.from(encoded, 'base64');
    },
    async screen(input) {
      if (!moderationModel) return;
      const { results } = await post('/moderations', { model: moderationModel, input }, verdicts);
      if (results.some(({ categories }) => categories['sexual/minors'])) throw new Filtered();
    },
    abort() {
      isStopped = true;
      for (const controller of running) controller.abort();
    },
  };
}
