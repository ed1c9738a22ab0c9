import type { Options } from './options.js';

/** The choices that the rules would refuse just now, each with the reason. */
export function RefusedOptions({ choices }: { choices: Options['closed'] }) {
  if (choices.length === 0) return null;
  return (
    <details class="refused-options">
      <summary>{choices.length} out of reach</summary>
      <ul>
        {choices.map(({ id, name, reason }) => (
          <li key={id}>
            <strong>
              <bdi>{name}</bdi>:
            </strong>{' '}
            {reason}
          </li>
        ))}
      </ul>
    </details>
  );
}
