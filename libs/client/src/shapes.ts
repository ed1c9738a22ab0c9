// Every type here is derived from the OpenAPI document, which `npm run build` turns into openapi.generated.ts.
import type { components, operations, paths } from './openapi.generated.js';

export type Schemas = components['schemas'];

export type Entry = Schemas['Entry'];
export type Event = Schemas['Event'];
export type SealedEvent = Schemas['SealedEvent'];
export type ListedEvent = Schemas['ListedEvent'];
export type Campaign = Schemas['Campaign'];
export type FoundedCampaign = Schemas['FoundedCampaign'];
export type Character = Schemas['Character'];
export type Handout = Schemas['Handout'];
export type Member = Schemas['Member'];
export type KeyedMember = Schemas['KeyedMember'];
export type Session = Schemas['Session'];
export type Recap = Schemas['Recap'];
export type Moment = Item<'/moments'>;
export type OfferedCommand = Schemas['OfferedCommand'];
export type DescribedRuleSet = Schemas['DescribedRuleSet'];
export type DescribedView = Schemas['DescribedView'];
export type Offer = Schemas['Offer'];
export type Problem = Schemas['Problem'];
export type ProblemCode = Schemas['ProblemCode'];

export type EventType = Event['type'];
export type EventOf<Type extends EventType> = Extract<Event, { type: Type }>;

interface Json<Body> {
  content: { 'application/json': Body };
}

type BodyOf<Operation> = Operation extends { requestBody?: Json<infer Body> } ? Body : never;

/** A server may have games from outside too, each with its house rules. The `& {}` keeps our names as suggestions. */
type WithAnyGames<Input extends { rulesets?: string[]; settings?: object }> = Omit<
  Input,
  'rulesets' | 'settings'
> & {
  rulesets?: (NonNullable<Input['rulesets']>[number] | (string & {}))[];
  settings?: Input['settings'] & Record<string, unknown>;
};

export type NewCampaign = WithAnyGames<BodyOf<operations['createCampaign']>>;
export type NewMember = BodyOf<operations['addMember']>;
export type NewFork = BodyOf<operations['forkCampaign']>;
/** Something that you think of sending, to ask for an offer on. */
export type Intent = BodyOf<operations['getOffers']>['intents'][number];
export type ListedCampaign = ViewOf<operations['listCampaigns']>['items'][number];

type Under<Rest extends string> = `/v1/campaigns/{campaign}${Rest}`;

type Commands = {
  [Path in keyof paths as Path extends Under<`/commands/${infer Name}`> ? Name : never]: paths[Path]['post'];
};

export type CommandName = keyof Commands;
export type CommandInput<Name extends CommandName> = Name extends 'campaign.configure'
  ? WithAnyGames<BodyOf<Commands['campaign.configure']>>
  : BodyOf<Commands[Name]>;

type ViewOf<Operation> = Operation extends { responses: { 200: Json<infer Body> } } ? Body : never;

/** The operations that answer with JSON, by their path under a campaign. The campaign itself is at `/`. */
type Views = {
  [
    Path in keyof paths as Path extends Under<infer Rest>
      ? [ViewOf<paths[Path]['get']>] extends [never]
        ? never
        : Rest extends ''
          ? '/'
          : Rest
      : never
  ]: paths[Path]['get'];
};

/** `/characters/{id}` gives `/characters/${string}`. */
type Filled<Route> = Route extends `${infer Before}{${string}}${infer After}`
  ? `${Before}${string}${Filled<After>}`
  : Route;

/** Tells `/characters/ana` from `/characters/ana/statement`, though both fit `/characters/${string}`. */
type Slashes<Path> = Path extends `${string}/${infer Rest}` ? `/${Slashes<Rest>}` : '';

type OperationAt<Path> = Path extends keyof Views
  ? Views[Path]
  : {
      [Route in keyof Views]: [Path, Slashes<Path>] extends [Filled<Route>, Slashes<Route>]
        ? Views[Route]
        : never;
    }[keyof Views];

/** A path under a campaign, such as `/characters` or `/characters/corwin`. */
export type ViewPath = Filled<keyof Views>;
export type View<Path extends ViewPath> = ViewOf<OperationAt<Path>>;

/** A query in which `undefined` may stand for a field that is left out. */
export type QueryOf<Operation> = Operation extends { parameters: { query?: infer Query } }
  ? { [Field in keyof Query]: Query[Field] | (object extends Pick<Query, Field> ? undefined : never) }
  : never;

export type ViewQuery<Path extends ViewPath> = Omit<QueryOf<OperationAt<Path>>, 'format'>;

export type ListPath = Filled<
  { [Route in keyof Views]: ViewOf<Views[Route]> extends Page<unknown> ? Route : never }[keyof Views]
>;
/** A path that takes `format=csv`. */
export type CsvPath = Filled<
  { [Route in keyof Views]: 'format' extends keyof QueryOf<Views[Route]> ? Route : never }[keyof Views]
>;
export type Item<Path extends ListPath> = ViewOf<OperationAt<Path>> extends Page<infer One> ? One : never;

export interface Page<One> {
  items: One[];
  next: string | number | null;
}

/** A view and the position that it shows. A stream started after `seq` brings exactly what the view lacks. */
export interface Snapshot<Shown> {
  readonly view: Shown;
  readonly seq: number;
}
