import { CodeActionTriggerKind, commands, window, workspace, type Disposable, type TextDocument } from 'vscode';
import type { Middleware } from 'vscode-languageclient';

/**
 * VS Code drops the version from a quick fix, and leaves its menu open when the file changes underneath, as after
 * a checkout. Closing the menu keeps a fix for the old text from being applied to the new.
 */
export function guardAgainstStaleFixes(): { middleware: Middleware; listener: Disposable } {
  let offeredFor: TextDocument | undefined;
  let repeated: string | undefined;
  return {
    middleware: {
      async provideCodeActions(document, range, context, token, next) {
        offeredFor = document;
        const [{ version }, editor] = [document, window.activeTextEditor];
        const selection = editor?.selection;
        const actions = await next(document, range, context, token);
        // VS Code drops a press of Ctrl+. if diagnostics arrive before the answer, as they do in a large file.
        const isDropped =
          token.isCancellationRequested && context.triggerKind === CodeActionTriggerKind.Invoke && !context.only;
        const isStill =
          editor === window.activeTextEditor && version === document.version && selection?.isEqual(editor!.selection);
        const press = `${document.uri.toString()} ${version} ${range.start.line}`;
        if (isDropped && isStill && press !== repeated) {
          repeated = press;
          void commands.executeCommand('editor.action.quickFix');
        }
        return actions;
      },
    },
    listener: workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
      if (document !== offeredFor || contentChanges.length === 0) return;
      offeredFor = undefined;
      void commands.executeCommand('hideCodeActionWidget');
    }),
  };
}
