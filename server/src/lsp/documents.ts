import * as v from 'valibot';
import { TextDocuments } from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { number, parse, text } from '../config/schema';

const position = v.object({ line: number, character: number });
const OPENED = v.object({ uri: text, text });
const CHANGES = v.array(v.object({ text, range: v.optional(v.object({ start: position, end: position })) }));

/** The texts of the open documents. A malformed notification changes nothing, and the connection logs why. */
export const createDocuments = (): TextDocuments<TextDocument> =>
  new TextDocuments({
    create(uri, languageId, version, content) {
      parse(OPENED, { uri, text: content }, 'The document');
      return TextDocument.create(uri, languageId, version, content);
    },
    update: (document, changes, version) =>
      TextDocument.update(document, parse(CHANGES, changes, 'The changes'), version),
  });
