import { commands, workspace, type Disposable, type TextDocument } from 'vscode';
import type { Middleware } from 'vscode-languageclient';

/**
 * VS Code drops the version from a quick fix, and leaves its menu open when the file changes underneath, as after
 * a checkout. Closing the menu keeps a fix for the old text from being applied to the new.
 */
export function guardAgainstStaleFixes(): { middleware: Middleware; listener: Disposable } {
  let offeredFor: TextDocument | undefined;
  return {
    middleware: {
      provideCodeActions(document, range, context, token, next) {
        offeredFor = document;
        return next(document, range, context, token);
      },
    },
    listener: workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
      if (document !== offeredFor || contentChanges.length === 0) return;
      offeredFor = undefined;
      void commands.executeCommand('hideCodeActionWidget');
    }),
  };
}
