/** Where the guest overlay names the visitor's country. */
const REGIONAL_COUNTRIES = new Set(
  `AT AW BB BE BG BM BS CH CR CZ DE ES FI HK IE IL IS JP KR KY LU MX MY NL NZ PA PL PR PT RO RU SE
  SG TH TT UA ZA`.split(/\s+/),
);

export const hasRegionalOverlay = (country: string | null): country is string =>
  REGIONAL_COUNTRIES.has(country ?? '');

/** How long a guest may watch. The `vidstop` of the link that they came by can only shorten it. */
export function guestSeconds(allowed: number, vidstop: string | undefined): number {
  if (vidstop === 'now') return 0;
  return vidstop === '1' ? Math.min(allowed, 60) : allowed;
}
