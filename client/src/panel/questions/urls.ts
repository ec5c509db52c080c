import type { TextDocument } from 'vscode';
import type { UrlReport, UrlSource } from '../../../../server/src/protocol';
import { ListSource, pickLocation } from '../listSource';
import type { Answer, Form, TabAction, Waiting } from '../messages';
import type { PanelServices, Question } from './question';

const PAGE_OF_URLS = 100;
const MEMORY_KEY = 'panel.urls';

interface Kept {
  readonly list: string;
  readonly agent: string;
  readonly location?: string;
}

/** Which URLs may be fetched. They stay on a switch of file, so that two files can be tried on the same ones. */
export class UrlsQuestion implements Question<'urls'> {
  private list: string;
  private agent: string;
  private source: ListSource | undefined;
  private limit = PAGE_OF_URLS;
  private readonly tokens = new WeakMap<TextDocument, readonly string[]>();

  constructor(private readonly services: PanelServices) {
    const { list, agent, location } = services.memory.get<Kept>(MEMORY_KEY, { list: '', agent: '' });
    this.list = list;
    this.agent = agent;
    this.source = location === undefined ? undefined : new ListSource(location, 'restored');
  }

  typed(): Record<string, string> {
    return { list: this.list, agent: this.agent };
  }

  form(): Form<'urls'> {
    return { source: this.source?.name };
  }

  topic(): unknown {
    return this.source;
  }

  async act(action: TabAction<'urls'>, document: TextDocument | undefined): Promise<void> {
    this.limit = action.type === 'more' ? this.limit + PAGE_OF_URLS * 2 : PAGE_OF_URLS;
    switch (action.type) {
      case 'list':
        this.list = action.list;
        this.source = undefined;
        break;
      case 'agent':
        this.agent = action.agent;
        break;
      case 'pickSource': {
        const location = await pickLocation(document);
        if (location !== undefined) this.source = new ListSource(location, 'chosen');
        break;
      }
      case 'readAgain':
        this.source = this.source?.again();
        break;
      case 'agree':
        this.source = this.source?.again(action.hosts);
        break;
      case 'dropSource':
        this.source = undefined;
        break;
    }
    const kept: Kept = { list: this.list, agent: this.agent, location: this.source?.locationToKeep };
    void this.services.memory.update(MEMORY_KEY, kept);
  }

  async ask(document: TextDocument): Promise<Answer<'urls'> | Waiting> {
    const { list, agent, limit, source } = this;
    if (source?.needsConsent) return { waiting: 'Nothing is fetched after a reload until you press "Read again".' };
    const request = (from?: UrlSource): Promise<UrlReport> =>
      this.services.server.ask('robotsTxt/urlReport', {
        uri: document.uri.toString(),
        branch: this.services.branch(),
        list: from ? '' : list,
        source: from,
        agent,
        limit,
      });
    const report = await (source ? source.report(request) : request());
    return { report, tokens: await this.tokensFor(document) };
  }

  async isStale(): Promise<boolean> {
    return (await this.source?.isStale()) ?? false;
  }

  /** They are only suggestions, so they are not worth a request on each keystroke. */
  private async tokensFor(document: TextDocument): Promise<readonly string[]> {
    const tokens =
      this.tokens.get(document) ??
      (await this.services.server.overview(document)).sections.flatMap(({ crawlers }) =>
        crawlers.map(({ token }) => token),
      );
    this.tokens.set(document, tokens);
    return tokens;
  }
}
