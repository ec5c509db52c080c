import type { TextDocument } from 'vscode';
import type { Server } from '../server';
import type { ToView } from './messages';

/** Which branch of a template or a script the panel shows. */
export class BranchChoice {
  label: string | undefined;
  private isStaging = false;

  constructor(
    private readonly server: Server,
    private readonly post: (message: ToView) => void,
  ) {}

  /** Hides the switch where there is no document. */
  async refresh(document: TextDocument | undefined): Promise<void> {
    const uri = document?.uri.toString();
    const branches = uri ? await this.server.ask('robotsTxt/branches', { uri }).catch(() => []) : [];
    const shown = branches.find(({ label }) => label === this.label) ?? branches[0];
    this.isStaging = shown?.isStaging === true;
    this.post({ type: 'branches', labels: branches.map(({ label }) => label), shown: shown?.label });
  }

  /** Edits and expectations are for the live site, so a button under staging's answers would surprise. */
  requireLive(): void {
    if (this.isStaging) throw new Error('This button is for the live site. Switch to its branch first.');
  }
}
