import { DiagnosticSeverity, DiagnosticTag, Range, type Diagnostic } from 'vscode-languageserver';
import { overridden } from '../../lint/checks/meaning/needlessRule';
import { capped } from '../../lint/shown';
import type { Finding } from '../../lint/types';
import { LANGUAGE_ID } from '../../protocol';
import type { OpenDocument } from './openDocument';

const SEVERITY = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  information: DiagnosticSeverity.Information,
  hint: DiagnosticSeverity.Hint,
} as const;

const TAG = { faded: DiagnosticTag.Unnecessary, struck: DiagnosticTag.Deprecated } as const;

export function toDiagnostic(document: OpenDocument, { code, severity, details }: Finding): Diagnostic {
  return {
    range: document.range(details.span),
    severity: SEVERITY[severity],
    code,
    source: LANGUAGE_ID,
    message: details.message,
    tags: details.tag && [TAG[details.tag]],
    relatedInformation: details.related?.map((place) => ({
      location:
        'span' in place
          ? { uri: document.uri, range: document.range(place.span) }
          : { uri: place.uri, range: Range.create(0, 0, 0, 0) },
      message: place.message,
    })),
  };
}

/** One document's diagnostics, from version to version. */
export class Diagnostics {
  private suspects: ReadonlySet<string> | undefined;

  of(document: OpenDocument, isTyping: boolean): Diagnostic[] {
    return document.branches.flatMap((branch) => {
      const findings = isTyping ? branch.urgentFindings(this.suspects) : branch.findings;
      this.suspects = new Set(findings.flatMap(({ code, line }) => (code === overridden.code ? line.value : [])));
      return capped(findings).map((finding) => toDiagnostic(branch, finding));
    });
  }
}
