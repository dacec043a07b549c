export { DUMP_FOLDER, pack } from './archive.ts';
export { copyToFolder } from './bucket-files.ts';
export { dumpDatabase } from './dump.ts';
export { importMembers, operationsMigrations } from './import.ts';
export { readMembers } from './member-file.ts';
export { restore } from './restore.ts';
