import { FileType, Uri, window, workspace } from 'vscode';
import { fileNameOf } from '../files';

/** The same for `access.log`, `access.log.2.gz`, `access.log-20270102` and `access-2027-01-02.log`. */
const stemOf = (name: string): string => name.replace(/\.gz$|[._-]\d[\dT_.-]*(?=$|\.[a-z])|\d{6,}/gi, '');

/** Offers the rotated files beside one log. None where the user cancels. */
export async function withRotated(log: Uri): Promise<Uri[]> {
  const [folder, name] = [Uri.joinPath(log, '..'), fileNameOf(log)];
  const entries = await workspace.fs.readDirectory(folder).then(undefined, (): [string, FileType][] => []);
  const names = entries
    .flatMap(([each, type]) => (type & FileType.File && stemOf(each) === stemOf(name) ? each : []))
    .sort((a, b) => a.localeCompare(b, 'en', { numeric: true }));
  if (names.length < 2) return [log];
  const choices = [
    {
      label: `All ${names.length} files`,
      description: names.join(', '),
      logs: names.map((each) => Uri.joinPath(folder, each)),
    },
    { label: 'Only this one', description: name, logs: [log] },
  ];
  return (await window.showQuickPick(choices, { title: 'Read the rotated logs too?' }))?.logs ?? [];
}
