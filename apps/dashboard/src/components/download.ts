const TIME_TO_SAVE_MS = 60_000;

/** Saves a response as a file. A plain download link could not send the key, so the file is fetched first. */
export async function saveFile(name: string, fetched: Response | Promise<Response>): Promise<void> {
  const href = URL.createObjectURL(await (await fetched).blob());
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), TIME_TO_SAVE_MS);
}
