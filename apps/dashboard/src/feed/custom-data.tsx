/** The JSON of a custom event. It is for programs, so it is folded away. */
export function CustomData({ data }: { data: unknown }) {
  if (data === undefined) return null;
  return (
    <details class="custom-data">
      <summary>Data</summary>
      <pre>{JSON.stringify(data, null, 2)}</pre>
    </details>
  );
}
