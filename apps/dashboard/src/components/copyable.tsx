import { useRef, useState } from 'preact/hooks';

/** Copies text, which the caller must have selected, and says whether that worked. */
async function putOnClipboard(text: string): Promise<boolean> {
  // Browsers keep `navigator.clipboard` from a page served over plain HTTP, as on a home network.
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- nothing else copies on such a page
  if (!isSecureContext) return document.execCommand('copy');
  return navigator.clipboard.writeText(text).then(
    () => true,
    () => false,
  );
}

export function Copyable({ label, text, rows = 2 }: { label: string; text: string; rows?: number }) {
  const box = useRef<HTMLTextAreaElement>(null);
  const [result, setResult] = useState<{ of: string; word: string }>();
  const copy = async () => {
    box.current?.select();
    setResult({ of: text, word: (await putOnClipboard(text)) ? 'Copied' : 'Selected: now copy it as usual' });
  };
  return (
    <div class="copyable">
      <textarea ref={box} aria-label={label} readOnly rows={rows} value={text} />
      <div class="buttons">
        <button type="button" onClick={() => void copy()}>
          Copy
        </button>
        <small role="status">{result?.of === text && result.word}</small>
      </div>
    </div>
  );
}
