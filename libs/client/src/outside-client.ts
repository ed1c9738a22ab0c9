import type { CallOptions, SendOptions } from './connection.js';
import type { LiveOptions } from './live.js';
import type { Entry, EventOf, Page, Snapshot } from './shapes.js';
import type { StreamOptions } from './stream.js';

type Fields = Record<string, unknown>;

/** What a program says of the rule sets that a server loads with `--rules`. Nothing checks it against the server. */
export interface OutsideTypes {
  /** Each command's input, by its name. */
  readonly commands?: object;
  /** Each view, by its path. */
  readonly views?: object;
  /** One item of each collection or projection, by its path. */
  readonly lists?: object;
  /** Each event's data, by its type. */
  readonly events?: object;
}

/** A part that is left out takes any name and any input, and gives fields of unknown type. */
type Part<Types, Of extends keyof OutsideTypes> =
  Types extends Record<Of, infer Given> ? Given : Record<string, Of extends 'commands' ? object : Fields>;

type Name<Types, Of extends keyof OutsideTypes> = keyof Part<Types, Of> & string;

type Typed<Data> = {
  [Type in keyof Data]: Omit<EventOf<'dice.rolled'>, 'type' | 'data' | 'upcast'> & {
    type: Type;
    data: Data[Type];
    upcast?: Partial<Data[Type]>;
  };
}[keyof Data & string];

/** An entry that may also hold an outside game's events. */
export type OutsideEntry<Types = OutsideTypes> = Omit<Entry, 'events'> & {
  events: (Entry['events'][number] | Typed<Part<Types, 'events'>>)[];
};

/** A campaign's methods of the same names, for commands and paths that the client's own types cannot know. */
export interface OutsideClient<Types = OutsideTypes> {
  send<Command extends Name<Types, 'commands'>>(
    name: Command,
    ...rest: object extends Part<Types, 'commands'>[Command]
      ? [input?: Part<Types, 'commands'>[Command], options?: SendOptions]
      : [input: Part<Types, 'commands'>[Command], options?: SendOptions]
  ): Promise<OutsideEntry<Types>>;
  get<Path extends AnyPath<Types>>(
    path: Path,
    query?: object,
    options?: CallOptions,
  ): Promise<At<Types, Path>>;
  snapshot<Path extends AnyPath<Types>>(
    path: Path,
    query?: object,
    options?: CallOptions,
  ): Promise<Snapshot<At<Types, Path>>>;
  live<Path extends AnyPath<Types>>(
    path: Path,
    query?: object,
    options?: LiveOptions,
  ): AsyncGenerator<At<Types, Path>, void>;
  items<Path extends Name<Types, 'lists'>>(
    path: Path,
    query?: object,
    options?: CallOptions,
  ): AsyncGenerator<Part<Types, 'lists'>[Path], void>;
  all<Path extends Name<Types, 'lists'>>(
    path: Path,
    query?: object,
    options?: CallOptions,
  ): Promise<Part<Types, 'lists'>[Path][]>;
  csvOf(
    path: Name<Types, 'views'> | Name<Types, 'lists'>,
    query?: object,
    options?: CallOptions,
  ): Promise<Response>;
  stream(options?: StreamOptions): AsyncGenerator<OutsideEntry<Types>, void>;
}

/** A view, a list or one of its items. */
type AnyPath<Types> = Name<Types, 'views'> | Name<Types, 'lists'> | `${Name<Types, 'lists'>}/${string}`;

type ItemAt<Lists, Path> = {
  [List in keyof Lists & string]: Path extends `${List}/${string}` ? Lists[List] : never;
}[keyof Lists & string];

type ViewAt<Views, Path> = Path extends keyof Views ? Views[Path] : Fields;

type At<Types, Path> = Types extends { lists: infer Lists }
  ? Path extends keyof Lists
    ? Page<Lists[Path]>
    : [ItemAt<Lists, Path>] extends [never]
      ? ViewAt<Part<Types, 'views'>, Path>
      : ItemAt<Lists, Path>
  : ViewAt<Part<Types, 'views'>, Path>;
