import { defineRefusals } from '../refusal.ts';

export const verificationRefusals = defineRefusals({
  already_verified: [409, 'Your age is already verified.'],
  method_not_offered: [403, 'This way to verify your age is not offered where you are.'],
  provider_off: [503, 'This site has not set up {{provider}}. Choose another way.'],
  provider_unavailable: [
    503,
    '{{provider}} is not answering, so nothing was verified. Try again later, or choose another way.',
  ],
  callback_refused: [403, 'The callback was refused: {{reason}}.'],
  card_refused: [
    402,
    'The biller could not confirm this card. Try another, or choose another way.',
  ],
  card_expired: [400, 'This card has expired.'],
  card_token_used: [409, 'This card check was already used. Enter the card again.'],
  review_pending: [409, 'Your pictures are already waiting for review.'],
  picture_unreadable: [400, 'This picture cannot be read. Use a JPEG, PNG or WebP photo.'],
  picture_too_small: [400, 'This picture is too small to read. It needs {{pixels}} pixels a side.'],
  rule_exists: [409, 'That place already has a rule from that date.'],
  default_rule_stays: [
    409,
    'The rule for everywhere else can be changed, but not moved or removed.',
  ],

  id_expired: [400, 'This ID has expired. Use one that is still valid.'],
  application_incomplete: [409, 'Add your ID and sign the agreement first.'],
  application_closed: [
    409,
    'This application has changed. Reload the page to see where it stands.',
  ],
  own_review: [403, 'Another member of staff must decide on your own documents.'],

  sign_failed: [409, 'This document has expired or was already signed.'],
  signature_mismatch: [400, 'Type your legal name exactly as it stands in the document.'],
  target_not_allowed: [400, 'A redirect leads only to a page of this site or to a listed domain.'],

  partner_unknown: [404, 'Nobody else has that username.'],
  partner_exists: [409, 'You have already invited them.'],
  too_many_partners: [409, 'You can have at most {{limit}} partners and invitations.'],
  partner_not_cleared: [403, 'Have your ID and agreement approved before you consent.'],
  partnership_changed: [409, 'This invitation or consent has changed. Reload the page.'],
  partner_required: [
    409,
    'A couple or group broadcast needs a streaming partner who has consented.',
  ],
});
