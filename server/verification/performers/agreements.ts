import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { OperatorError } from '#server/platform/settings.ts';
import type { DocumentKind } from '../tables.ts';

export const TITLES: Record<DocumentKind, string> = {
  model: 'Model agreement',
  camera: 'Consent to appear on camera',
  partner: 'Streaming partner consent',
};

const ADULT = `I, {{name}}, who use {{site}} as {{username}}, am at least 18 years old. The ID that I have given is my own, and my details are true.`;
const FREELY = `I act of my own free will. Nobody has forced, threatened or deceived me into this.`;
const RECORDS = `{{site}} keeps my ID, my picture and this document as performer records for as long as the law requires, also after I leave. It shows them only to its reviewers, its custodian of records and those whom the law entitles to see them.`;
const WITHDRAWAL = `I can withdraw my consent at any time, under Identity in my account. That ends any live show with me in it at once.`;

/** Samples, for counsel to replace. `{{name}}` and the like are filled in. */
const SAMPLES: Record<DocumentKind, string[]> = {
  model: [
    ADULT,
    FREELY,
    `Appearing. I consent to be shown live to adults on {{site}}.`,
    `Distribution and download. I consent to the publication of what I upload, and of the recordings that I switch on. Those who buy them may download them.`,
    `Nobody else will appear in my shows or uploads unless {{site}} has approved their ID and they have signed their consent as my streaming partner.`,
    RECORDS,
    WITHDRAWAL,
  ],
  camera: [
    ADULT,
    FREELY,
    `Appearing. I consent to be shown live to adults on {{site}}, whenever I choose to share my camera. This is no consent to publish or download a recording of me.`,
    `Nobody else will appear on my camera.`,
    RECORDS,
    WITHDRAWAL,
  ],
  partner: [
    ADULT,
    FREELY,
    `Appearing. I consent to be shown live in the room of {{model}} on {{site}}.`,
    `Distribution. Recordings and uploads of {{model}} that show me may be published: {{distribution}}.`,
    `Download. Those who buy them may download them: {{download}}.`,
    RECORDS,
    WITHDRAWAL,
  ],
};

export function readTemplates(folder: string | undefined): Record<DocumentKind, string> {
  const read = (kind: DocumentKind): string => {
    if (!folder) return SAMPLES[kind].join('\n\n');
    const path = join(folder, `${kind}.txt`);
    try {
      return readFileSync(path, 'utf8');
    } catch {
      throw new OperatorError(`FOOTLIGHT_AGREEMENTS_DIR is set, but ${path} cannot be read.`);
    }
  };
  return { model: read('model'), camera: read('camera'), partner: read('partner') };
}
