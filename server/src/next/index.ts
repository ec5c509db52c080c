// All that needs the parser. Reach it through `load.ts`.

export { readAddressing } from './config';
export { editSource } from './edit/editSource';
export { generatedText, readNextSource } from './source';
