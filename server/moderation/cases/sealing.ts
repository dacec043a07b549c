import type { Claimant } from '#protocol/moderation/cases.ts';
import type { Vault } from '#server/platform/vault.ts';

export interface ReportContents {
  details: string;
  claimant: Claimant | null;
}

export const sealReport = (vault: Vault, receipt: string, contents: ReportContents): string =>
  vault.encrypt(`report ${receipt}`, contents);

export const openReport = (
  vault: Vault,
  { receipt, sealed }: { receipt: string; sealed: string | null },
): ReportContents =>
  sealed === null ? { details: '', claimant: null } : vault.decrypt(`report ${receipt}`, sealed);
