import { canonical } from '@ledger/witness';
import { z } from 'zod';
import { GM_ONLY } from '../audience.js';
import type { CommandContext } from '../deciding/context.js';
import { Decision } from '../deciding/decision.js';
import { DrawsDifferently } from '../deciding/same-dice.js';
import { type Account, Balances } from '../definitions/account.js';
import type { Command, Reaction } from '../definitions/command.js';
import type { EventType, Listener, RecordedEvent, State } from '../definitions/event.js';
import type { Policy } from '../definitions/policy.js';
import type { Definition, RuleSet } from '../definitions/rule-set.js';
import type { Collection, ViewContext } from '../definitions/view.js';
import { spendsSeed } from '../campaign/spend-seeds.js';
import { campaign } from '../campaign/state.js';
import { STOP } from '../offers/dry-run.js';
import { listed } from '../phrases.js';
import { Refusal } from '../refusal.js';
import { ofPolicy, ofReaction } from './additions.js';
import { checkedContext, checkShape, type Standing } from './checked-context.js';
import { freeze } from './freeze.js';
import { RuleFailed } from './rule-failed.js';

/** Is told of each fault in a rule set's code, with the name of the definition that has it. */
export type ReportFault = (error: unknown, where: string) => void;

const Refused = z.object({ code: z.string().regex(/^[a-z0-9]+(-[a-z0-9]+)*$/), message: z.string().min(1) });
const Totals = z.record(z.string(), z.int());
const AwaitedCommands = z.array(z.object({ command: z.string(), input: z.record(z.string(), z.string()) }));

/**
 * Keeps the faults of an outside rule set to itself. One in a decision, or in a view of its own, refuses that request.
 * Where its code only adds to an answer, such as a sentence to the feed or a sheet to a character, that part is left out.
 */
export class Guard {
  constructor(
    private readonly ruleSet: RuleSet,
    private readonly report: ReportFault,
  ) {}

  /** A definition that does the same, for as long as it works. */
  protect(definition: Definition): Definition {
    // Every campaign starts from this one object.
    if ('initialState' in definition) freeze(definition.initialState);
    switch (definition.defines) {
      case 'command':
        return this.command(definition);
      case 'reaction':
        return this.reaction(definition);
      case 'policy':
        return this.policy(definition);
      case 'event':
        return this.event(definition);
      case 'listener':
        return this.listener(definition);
      case 'view':
        return {
          ...definition,
          show: (context: ViewContext, query: object) =>
            this.orRefuse(definition.path, () =>
              checkShape(
                `The view ${definition.path}`,
                definition.shape,
                definition.show(frozen(context), query),
              ),
            ),
        };
      case 'collection':
        return this.collection(definition);
      case 'projection':
        return {
          ...definition,
          rows: (event, entry) =>
            this.orRefuse(definition.path, () =>
              checkShape(
                `A row of ${definition.path}`,
                z.array(definition.shape),
                definition.rows(freeze(event), entry),
              ),
            ),
        };
      case 'sheet':
        return {
          ...definition,
          show: (character: string, context: ViewContext) =>
            this.orElse('its sheet', undefined, () => {
              const shown = definition.show(character, frozen(context));
              return shown === undefined ? shown : checkShape('The sheet', definition.shape, shown);
            }),
        };
      case 'awaited':
        return {
          ...definition,
          list: (context) =>
            this.orElse('what is awaited', [], () =>
              checkShape('What is awaited', AwaitedCommands, definition.list(frozen(context))),
            ),
        };
      case 'aliases':
        return {
          ...definition,
          withIds: (input, context) =>
            this.orRefuse('its aliases', () => definition.withIds(input, frozen(context))),
        };
      case 'revelation':
        return {
          ...definition,
          text: (data, names) => this.orElse(definition.type, 'a secret', () => definition.text(data, names)),
          remember: (data, state) =>
            this.orElse(definition.type, undefined, () => definition.remember?.(data, freeze(state))),
        };
      case 'account':
        return this.account(definition);
      case 'settings':
      case 'change':
      case 'refusals':
        return definition;
      default:
        throw new Error('One of its definitions was not made by campaign-ledger/rules.');
    }
  }

  /** Runs its code. A refusal passes, and so does what the ledger throws through a rule to stop it. */
  orRefuse<T>(where: string, work: () => T): T {
    try {
      return synchronous(work);
    } catch (error) {
      if (error instanceof DrawsDifferently || error === STOP) throw error;
      if (!(error instanceof Refusal)) throw this.failed(error, where);
      if (Refused.safeParse(error).success) throw error;
      throw this.failed(
        new Error('A refusal needs a code of lower-case words, and a sentence.', { cause: error }),
        where,
      );
    }
  }

  failed(error: unknown, where: string): RuleFailed {
    this.report(error, where);
    return new RuleFailed(this.ruleSet);
  }

  orElse<T>(where: string, fallback: T, work: () => T): T {
    try {
      return synchronous(work);
    } catch (error) {
      this.report(error, where);
      return fallback;
    }
  }

  private deciding<T>(
    where: string,
    context: CommandContext,
    decide: (checked: CommandContext) => T,
    standing?: Standing,
  ): T {
    return this.orRefuse(where, () => {
      try {
        return decide(checkedContext(context, standing));
      } catch (cause) {
        const isLate = context instanceof Decision && context.drawing && cause instanceof Refusal;
        if (isLate && !(cause instanceof RuleFailed))
          throw new Error(
            `It refused after the first draw. Make every refusal before that. It said: ${cause.message}`,
            { cause },
          );
        throw cause;
      }
    });
  }

  private command(command: Command): Command {
    const { name, sender } = command;
    return {
      ...command,
      sender: {
        role: sender.role,
        check: (input, context) => this.deciding(name, context, (checked) => sender.check?.(input, checked)),
      },
      decide: (input, context) =>
        this.deciding(name, context, (checked) => {
          synchronous(() => command.decide(input, checked));
          if (context.events.length === 0) throw new Error('It neither refused nor emitted an event.');
        }),
    };
  }

  private reaction(reaction: Reaction): Reaction {
    const where = `its reaction to ${reaction.to}`;
    return {
      ...reaction,
      prepare: (input, context) => {
        let followed: readonly RecordedEvent[] | undefined;
        const standing = ofReaction(() => followed);
        const followUp = this.deciding(
          where,
          context,
          (checked) => reaction.prepare(input, checked),
          standing,
        );
        if (!followUp) return undefined;
        return (events) => {
          followed = freeze(events);
          this.deciding(where, context, () => followUp(events));
        };
      },
    };
  }

  private policy(policy: Policy): Policy {
    const where = `its policy on ${listed(policy.follows.map(({ type }) => type))}`;
    return {
      ...policy,
      decide: (events, context) =>
        this.orRefuse(where, () => {
          try {
            synchronous(() => policy.decide(freeze(events), checkedContext(context, ofPolicy(events))));
          } catch (cause) {
            if (!(cause instanceof Refusal) || cause instanceof RuleFailed) throw cause;
            throw new Error(`A policy cannot refuse, and this one says: ${cause.message}`, { cause });
          }
        }),
    };
  }

  private event(event: EventType): EventType {
    const { type, summary, shape, addedFields = {} } = event;
    const guardedFields = Object.entries(addedFields).map(([name, field]) => [
      name,
      field?.upcast
        ? { ...field, upcast: (stored: never) => this.orElse(type, undefined, () => field.upcast?.(stored)) }
        : field,
    ]);
    return {
      ...event,
      ...(event.addedFields && { addedFields: Object.fromEntries(guardedFields) as typeof addedFields }),
      text: (data, names) =>
        this.orElse(type, summary, () => z.string().parse(event.text(freeze(data), names))),
      ...(event.tally && {
        tally: (data) =>
          this.orElse(type, {}, () => checkShape(`The tally of ${type}`, Totals, event.tally?.(data))),
      }),
      ...(event.cites && { cites: (data) => this.orElse(type, [], () => event.cites?.(data) ?? []) }),
      evolve: (state, recorded) =>
        this.evolving(state, recorded, () => {
          // A stored event that no longer fits would otherwise be folded into a wrong state.
          if (
            canonical(checkShape(`The data of event ${recorded.seq}`, shape, recorded.data)) !==
            canonical(recorded.data)
          )
            throw new Error(
              `Event ${recorded.seq} has other fields than its shape. A new one goes in addedFields.`,
            );
          return event.evolve?.(state, recorded) ?? state;
        }),
    };
  }

  /** It follows a campaign only while that plays its game. So a GM can get clear of its faults, and other tables never meet them. */
  private listener(listener: Listener): Listener {
    const { name } = this.ruleSet;
    return {
      ...listener,
      evolve: (state, event) =>
        campaign.of(state).rulesets.includes(name) && !spendsSeed(event)
          ? this.evolving(state, event, () => listener.evolve(state, event))
          : state,
    };
  }

  private evolving(state: State, event: RecordedEvent, evolve: () => State): State {
    return this.orRefuse(event.type, () => {
      freeze(state);
      freeze(event.data);
      try {
        const evolved = evolve();
        if (Object.values(evolved).includes(undefined)) throw new Error('Its evolve returned nothing.');
        return freeze(evolved);
      } catch (cause) {
        throw cause instanceof Refusal ? new Error('Its evolve refused.', { cause }) : cause;
      }
    });
  }

  private collection(collection: Collection): Collection {
    const own = <T>(work: () => T) => this.orRefuse(collection.path, work);
    return {
      ...collection,
      current: (state) => own(() => collection.current(freeze(state))),
      show: (item, context) =>
        own(() => {
          const shown = collection.show(item, frozen(context));
          return shown === undefined
            ? shown
            : checkShape(`An item of ${collection.path}`, collection.shape, shown);
        }),
      ...(collection.find && { find: (state, id) => own(() => collection.find?.(freeze(state), id)) }),
      ...(collection.textIn && { textIn: (...given) => own(() => collection.textIn?.(...given) ?? {}) }),
      ...(collection.lists && { lists: (...given) => own(() => collection.lists?.(...given) ?? false) }),
      ...(collection.endings && {
        endings: collection.endings.map((ending) => ({
          type: ending.type,
          finish: (event, before) => own(() => ending.finish(freeze(event), freeze(before))),
        })),
      }),
    };
  }

  private account(account: Account): Account {
    const { name, family } = account;
    return {
      ...account,
      changedBy: (event) => this.orElse(name, [], () => account.changedBy(freeze(event))),
      balancesOf: (state, holding) =>
        this.orElse(name, undefined, () => {
          const balances = account.balancesOf(freeze(state), holding);
          return balances && checkShape('A balance', Balances, balances);
        }),
      audienceOf: (state, character) =>
        this.orElse(name, GM_ONLY, () => account.audienceOf(state, character)),
      ...(family && {
        family: {
          keyOf: (...given) => this.orElse(name, undefined, () => family.keyOf(...given)),
          keysOf: (...given) => this.orElse(name, [], () => family.keysOf(...given)),
        },
      }),
    };
  }
}

function frozen<Context extends { readonly state: State }>(context: Context): Context {
  freeze(context.state);
  return context;
}

/** Nobody waits for a rule's promise, and one that was rejected unseen would end the server. */
function synchronous<T>(work: () => T): T {
  const result = work();
  if (!(result instanceof Promise)) return result;
  result.catch(() => undefined);
  throw new Error('It is async. A rule reads only its arguments, and so has nothing to wait for.');
}
