import { serveConversations } from './conversation.ts';
import { serveEditing, type Editing } from './editing.ts';
import { startGenerating } from './generating.ts';
import type { AiParts } from './parts.ts';
import { createPersonas } from './personas.ts';
import { createProvider } from './provider.ts';
import { serveReports } from './reports.ts';

export { withBadge } from './marking.ts';
export { aiSettings } from './settings.ts';
export { aiMigrations } from './tables.ts';

export interface Ai extends Editing {
  /** Whether a provider is set. Without one, every persona is hidden. */
  isOn: boolean;
}

export function createAi(parts: AiParts): Ai {
  const provider = createProvider(parts.platform);
  const isOn = provider !== undefined;
  const exchanges = startGenerating(parts, provider);
  serveConversations(parts, createPersonas(parts, provider), exchanges);
  serveReports(parts, exchanges);
  return { isOn, ...serveEditing(parts, isOn) };
}
