import type { CampaignClient, PartyImportOptions, Schemas } from '@ledger/client';
import { useEffect, useState } from 'preact/hooks';
import { Dialog, ErrorMessage, Labelled, Loading, onSubmit, TextField } from '../components/index.js';
import { isProblem, useRead, useTable } from '../ledger/index.js';
import { isolate } from '../wording.js';
import { LogPreview } from './log-preview.js';
import { PartyOptions, PartyPreview } from './party-preview.js';

type Preview = { readonly log: Schemas['LogImport'] } | { readonly party: Schemas['PartyImport'] };

/** File names that suggest a chat log. If such a file is unreadable, the refusal says how to export a log. */
const NAME_OF_A_LOG = /\.(m?html?|webarchive|ldb|log)$|\b(log|chat|messages)\b/i;

const isOtherFormat = (error: unknown) => isProblem(error) && error.code === 'unknown-format';

/** Previews a file. Only the server can tell a log from a party, so the file is tried as one and then the other. */
async function readPreview(api: CampaignClient, file: File, options: PartyImportOptions): Promise<Preview> {
  try {
    return { log: await api.importLog(file, { dryRun: true, signal: options.signal }) };
  } catch (asLog) {
    if (!isOtherFormat(asLog)) throw asLog;
    try {
      return { party: await api.importCharacters(file, { ...options, dryRun: true }) };
    } catch (asParty) {
      const isNeither = isOtherFormat(asParty) || isProblem(asParty, 413);
      throw isNeither && NAME_OF_A_LOG.test(file.name) ? asLog : asParty;
    }
  }
}

const CHOOSE_ALPHABET =
  'This spreadsheet does not say which alphabet it is in. Choose one above, and check the names. ' +
  'For English, French, German or Spanish, Excel uses Western European.';

/** Takes a file or pasted cells, shows what they would bring, and imports that. */
export function ImportDialog({ dropped }: { dropped?: File }) {
  const { api } = useTable();
  const [file, setFile] = useState(dropped);
  const [options, setOptions] = useState<PartyImportOptions>({});
  // The choices stay while their preview is made again, so that the one in use keeps the focus.
  const [isParty, setIsParty] = useState(false);
  const { value, error } = useRead(
    async (signal) => file && (await readPreview(api, file, { ...options, signal })),
    [file, options],
    { keep: false },
  );
  const needsEncoding = isProblem(error) && error.problem.errors?.[0]?.field === 'encoding';
  const needsOptions = needsEncoding || (isProblem(error) && error.code === 'too-many-to-import');
  useEffect(() => {
    if (needsOptions || (value && 'party' in value)) setIsParty(true);
  }, [value, needsOptions]);

  const choose = (chosen: File | undefined) => {
    setFile(chosen);
    setOptions({});
    setIsParty(false);
  };
  return (
    <Dialog title="Import from another tool">
      <div class="stack importing">
        <TextField
          label={dropped && file === dropped ? `Another file than ${isolate(file.name)}` : 'A file'}
          type="file"
          onChange={(event) => choose(event.currentTarget.files?.[0])}
        />
        {(!file || (error !== undefined && !isParty)) && <Sources onPasted={choose} />}
        {isParty && <PartyOptions options={options} onChange={setOptions} />}
        {file && !value && error === undefined && <Loading>Reading {isolate(file.name)}…</Loading>}
        <ErrorMessage error={error} text={needsEncoding ? CHOOSE_ALPHABET : undefined} />
        {file && value && 'log' in value && <LogPreview file={file} preview={value.log} />}
        {file && value && 'party' in value && (
          <PartyPreview file={file} options={options} preview={value.party} onChange={setOptions} />
        )}
      </div>
    </Dialog>
  );
}

function Sources({ onPasted }: { onPasted: (cells: File) => void }) {
  const preview = (form: FormData) => onPasted(new File([form.get('cells') ?? ''], 'the cells'));
  return (
    <form class="stack" onSubmit={onSubmit(preview)}>
      <ul class="rows">
        <li>
          <span>
            <strong>Roll20’s rolls.</strong> Open the game’s chat archive, choose “Show on One Page”, and save
            the page as HTML.
          </span>
        </li>
        <li>
          <span>
            <strong>Foundry’s rolls or actors.</strong> Take <code>messages.db</code> or{' '}
            <code>actors.db</code> from the world’s data folder, or use an actor’s Export Data. Since version
            11 the messages are a folder, which <code>campaign-ledger import-log</code> sends.
          </span>
        </li>
        <li>
          <span>
            <strong>A party in a spreadsheet.</strong> Save it as CSV, with a column called Name.
          </span>
        </li>
      </ul>
      <Labelled label="Or paste its cells, with their header">
        <textarea name="cells" rows={3} required />
      </Labelled>
      <div class="buttons">
        <button>Preview the cells</button>
      </div>
    </form>
  );
}
