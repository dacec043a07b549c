export { default as phrases } from '#protocol/languages/phrases/it.json';

export const areas = import.meta.glob<object>('./*.json', { eager: true, import: 'default' });
