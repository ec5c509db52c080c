// How a custom request is answered. Its parameters come from outside, so each has a schema.

import { ErrorCodes, LSPErrorCodes, ResponseError, type Connection } from 'vscode-languageserver';
import { parse, type Schema } from '../config/schema';
import type { Method, Params, Refused, Result } from '../protocol';
import { linesToPaste } from '../sources/edit';
import { rowOf } from '../syntax/line';
import { attempt, UserError } from '../userError';
import type { Workspace } from './workspace';

/** For requests to which "no" is an ordinary answer. */
export async function orRefused<Answer>(work: () => Answer | Promise<Answer>): Promise<Answer | Refused> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof UserError)
      return { refused: error.message, line: error.obstacle && rowOf(error.obstacle.line), paste: linesToPaste(error) };
    throw error;
  }
}

export const requestServer = (connection: Connection, workspace: Workspace) =>
  function serve<M extends Method>(
    method: M,
    schema: Schema<Params<M>>,
    answer: (params: Params<M>) => Result<M> | Promise<Result<M>>,
  ): void {
    connection.onRequest(method, async (raw: unknown): Promise<unknown> => {
      const params = attempt(() => parse(schema, raw, 'The parameters'));
      if (params instanceof UserError)
        throw new ResponseError(ErrorCodes.InvalidParams, `${method}: ${params.message}`);
      try {
        // A document that has just been opened waits for its configuration.
        if ('uri' in params && typeof params.uri === 'string') await workspace.ready(params.uri);
        return await answer(params);
      } catch (error) {
        throw error instanceof UserError ? new ResponseError(LSPErrorCodes.RequestFailed, error.message) : error;
      }
    });
  };
