export { levelOf, levelsOf } from './levels.ts';
export { fanclubsMigrations } from './tables.ts';
