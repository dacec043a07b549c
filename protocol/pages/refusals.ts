import { defineRefusals } from '../refusal.ts';

export const pageRefusals = defineRefusals({
  page_address_missing: [400, 'Give the page an address.'],
  page_address_taken: [409, 'Another page already has that address.'],
  page_text_missing: [400, 'Write the text before you publish it.'],
  page_outline_unfinished: [400, 'Replace every [[note]] in the text before you publish it.'],
  page_outlet_missing: [400, 'Name the outlet and the day on which the article appeared.'],
  page_changed: [409, 'Someone else has changed this page. Copy your text, then open it again.'],
  page_is_record: [409, 'A legal text that was published is kept as a record. Unpublish it.'],
});
