import {
  admits,
  type Audience,
  blank,
  campaign,
  type Cast,
  disclosed,
  EVERYONE,
  isEventOf,
  isolate,
  isolateAll,
  lookup,
  type Names,
  type RecordedEvent,
  redacted,
  REORDERS,
  sightOf,
  THE_PUBLIC,
  type ViewContext,
  type Viewer,
} from '@ledger/rulebook';
import { ERASED } from '@ledger/witness';
import { commandDigest, eventDigest } from '../format/chain.js';
import {
  type Entry,
  firstSeqOf,
  FORMAT,
  isPadding,
  noteOf,
  type Outline,
  type SaltedEvent,
  viaOf,
} from '../format/entry.js';
import type { ExportedEntry, ListedEvent, SeenBy, ShownEntry } from '../format/shapes.js';
import { isReversal } from '../history/reversals.js';
import type { StateAt, Timeline } from '../history/timeline.js';
import { NEVER_UNSEALED, type Unsealings } from '../history/unsealings.js';
import { findOwnRoll } from './own-roll.js';
import { SeenCorrections } from './seen-corrections.js';

/** All that the filter needs of an event to say who sees it. */
export interface Addressed extends Pick<RecordedEvent, 'seq' | 'audience'> {
  /** Whom it has been disclosed to, if the caller keeps that itself. */
  readonly disclosedTo?: readonly Audience[];
}

const PADDING = { padding: true } as const;
const ECHO = { echo: true } as const;

const paddingMark = (entry: Entry, event: RecordedEvent) =>
  (event.type === blank.type || isPadding(entry)) && PADDING;

/**
 * The one filter for all that leaves the ledger. It goes by the rights and disclosures of its head, also for the
 * past, and builds what it gives from allowed fields.
 */
export class ViewerFilter {
  /** Whose rights it goes by: the caller's, or nobody's for a key that reads only what is public. */
  readonly viewer: Viewer;
  readonly corrections: SeenCorrections;
  private readonly cast: Cast;
  private readonly unsealings: Unsealings;

  constructor(
    private readonly timeline: Timeline,
    readonly head: StateAt,
    /** Who is asking. */
    readonly caller: Viewer,
    private readonly isSender = false,
    /** The one event for which it goes by the member's rights, though their key reads only what is public. */
    private readonly ownRoll?: number,
  ) {
    this.viewer = sightOf(caller);
    this.corrections = new SeenCorrections(timeline.history, this.seesEvent);
    this.cast = timeline.rulebook.castOf(head.state, this.viewer);
    this.unsealings = caller.staysSealed ? NEVER_UNSEALED : timeline.history.unsealings;
  }

  /**
   * The only filter that lets a member see what they have sealed from the GM. It is for the first answer to their
   * command, and for deciding whether an entry is theirs to undo. No read may use it.
   */
  static forSender(timeline: Timeline, head: StateAt, sender: Viewer): ViewerFilter {
    return new ViewerFilter(timeline, head, sender, true);
  }

  /**
   * The filter for the answer to a command. A repeat under one Idempotency-Key omits what is sealed from the GM, who may
   * have the sender's key.
   */
  static forAnswer(
    timeline: Timeline,
    head: StateAt,
    { entry, sender, replayed }: { entry: Entry; sender: Viewer; replayed: boolean },
  ): ViewerFilter {
    return new ViewerFilter(timeline, head, sender, !replayed, findOwnRoll(entry, sender));
  }

  readonly seesEvent = ({ audience, seq, disclosedTo }: Addressed): boolean =>
    this.sees(audience, seq, seq, disclosedTo);

  seesAll({ events }: { readonly events: readonly Addressed[] }): boolean {
    return events.every(this.seesEvent);
  }

  /**
   * The test for the events that the audit trail gives in the open. An erased one goes only to those who see the whole
   * entry, since the command is the proof that it held nothing but words.
   */
  opensIn(entry: Entry, whole = this.seesAll(entry)): (event: RecordedEvent) => boolean {
    return (event) => whole || (event.type !== ERASED && this.seesEvent(event));
  }

  /** Whether an entry had a star at a position. An undone one has none, and only those who see some of it may know. */
  seesStar(entry: Entry, asOf: number): boolean {
    const { seq } = entry;
    const { annotations, reversals } = this.timeline.history;
    return annotations.isStarred(seq, asOf) && !reversals.isUndone(seq, asOf) && this.seesSome(entry, asOf);
  }

  /** Whether the viewer sees any event of an entry, as it is stored or as it has been restated by a position. */
  seesSome(entry: Outline, asOf: number): boolean {
    return this.timeline.history.corrections.storedAndRestated(entry, asOf).some(this.seesEvent);
  }

  /** Whether the viewer may know what a view of a past position shows to this audience. */
  seesAt(audience: Audience, position: number): boolean {
    return this.sees(audience, position);
  }

  viewContext({ state, seq: position }: StateAt): ViewContext {
    return this.timeline.rulebook.viewContext(
      state,
      this.viewer,
      (audience, seq) => this.sees(audience, seq ?? position, seq),
      (seq) => (this.unsealings.showsEvent(seq) ? [EVERYONE] : this.knownDisclosures(seq)),
    );
  }

  /** Today's names, as the viewer knows them. */
  get names(): Names {
    return this.timeline.rulebook.namesIn(this.head.state, this.cast);
  }

  /** The event's sentence, in which no player's text can reorder the rest. `rename` may add to a character's name. */
  text(event: RecordedEvent, rename = (name: string, _id: string) => name): string {
    const { rulebook } = this.timeline;
    const eventType = rulebook.events.get(event.type);
    if (!eventType) return event.type;
    const names = rulebook.namesIn(this.head.state, this.castAt(event.seq));
    const isolatedNames: Names = {
      ...names,
      character: (id) => isolate(rename(names.character(id), id)),
      member: (id) => isolate(names.member(id)),
    };
    const { data } = rulebook.upcast(event);
    const sentence = eventType.text(data, isolatedNames);
    // Few sentences need it, and copying the data costs more than looking at the result.
    return REORDERS.test(sentence) ? eventType.text(isolateAll(data), isolatedNames) : sentence;
  }

  exported(entry: Entry): ExportedEntry {
    return this.filter(entry, ({ seq, type, data, audience, salt }) => ({ seq, type, data, audience, salt }));
  }

  /** `undone` is as of position `asOf`. */
  shown(entry: Entry, asOf = this.head.seq): ShownEntry {
    const shown = this.filter(entry, (event) => {
      const { seq, type, data, audience, salt } = event;
      // The digest covers `data`, so it goes out as stored, with whatever it lacks of today's shape beside it.
      const upcast = this.timeline.rulebook.upcastFieldsOf(event);
      const today = audience !== EVERYONE && { seenBy: this.seenBy(audience, seq) };
      return Object.assign(
        { seq, type, text: this.text(event), data, audience, salt },
        today,
        upcast && { upcast },
        paddingMark(entry, event) || this.echoMark(entry, event),
      );
    });
    const { history } = this.timeline;
    const correctedBy = this.corrections.correctedBy(entry, asOf);
    const restated = this.restated(entry, asOf);
    const undone = history.reversals.isUndone(entry.seq, asOf);
    const via = 'input' in shown.command ? viaOf(entry.command) : undefined;
    const corrected = { ...(correctedBy.length > 0 && { correctedBy }), ...(restated && { restated }) };
    const starred = this.seesStar(entry, asOf) || undefined;
    const redaction = 'input' in shown.command && history.redactions.of(entry.seq);
    const changed = { ...corrected, ...(redaction && { redactedBy: redaction.seq }) };
    return Object.assign(shown, { undone, via, starred }, changed, isPadding(entry) && PADDING);
  }

  /** An entry as a follower gets it: marked if what the viewer has made of earlier entries may no longer hold. */
  streamed(entry: Entry, asOf?: number): ShownEntry {
    return Object.assign(this.shown(entry, asOf), this.changesThePast(entry) && { resync: true as const });
  }

  /** Two viewers at one head are streamed the same of an entry if this is the same for both. */
  streamedKey(entry: Entry): string {
    const { seq: asOf } = this.head;
    const events = this.timeline.history.corrections.storedAndRestated(entry, asOf);
    const seenOf = ({ audience, seq }: Addressed) =>
      audience !== EVERYONE && this.timeline.history.disclosuresOf(seq)
        ? JSON.stringify(this.seenBy(audience, seq))
        : '+';
    const seen = events.map((event) => (this.seesEvent(event) ? seenOf(event) : '-')).join('');
    // A GM's sentences have the names of hidden NPCs.
    const isGm = this.viewer.role === 'gm';
    return `${seen} ${String(isGm)} ${String(this.changesThePast(entry))} ${this.corrections.correctedBy(entry, asOf).join()}`;
  }

  /** Whether an entry changes what the viewer can see of the past, or what counts in it. */
  changesThePast(entry: Entry): boolean {
    if (this.unsealings.turnsAt(entry.seq)) return true;
    return isReversal(entry) || entry.events.some((event) => this.changesRights(event, entry));
  }

  /** An event that the caller has found the viewer to see. */
  listed(entry: Entry, event: RecordedEvent): ListedEvent {
    const { seq, type, data, audience } = event;
    const { at, session } = entry;
    const command = this.seesAll(entry) ? entry.command : undefined;
    const note = command && noteOf(entry);
    const sent = {
      by: command?.by ?? null,
      via: command && viaOf(command),
      ...(note !== undefined && { note }),
    };
    return {
      seq,
      entry: entry.seq,
      at,
      session,
      type,
      text: this.text(event),
      data,
      audience,
      ...sent,
      ...paddingMark(entry, event),
    };
  }

  private echoMark({ events }: Entry, event: RecordedEvent) {
    const { rulebook } = this.timeline;
    return (
      rulebook.events.get(event.type)?.echoes && rulebook.isEcho(event, events.filter(this.seesEvent)) && ECHO
    );
  }

  private restated(entry: Entry, asOf: number): ShownEntry['restated'] {
    return this.corrections.restated(entry, asOf)?.map((event) => ({
      ...this.listed(entry, this.timeline.rulebook.upcast(event)),
      ...(event.audience !== EVERYONE && { seenBy: this.seenBy(event.audience, event.seq) }),
    }));
  }

  private changesRights(event: RecordedEvent, entry: Entry): boolean {
    if (isEventOf(disclosed, event))
      return event.data.events.some((seq) => seq < firstSeqOf(entry)) && this.sees(event.data.to, event.seq);
    if (isEventOf(redacted, event)) return this.seesEvent(event);
    const { rulebook, history } = this.timeline;
    const change = rulebook.rightsChangedBy(rulebook.upcast(event));
    if (change?.player === undefined) return change !== undefined;
    const former = history.players.before(change.character, event.seq);
    // A character who has only just been created has no past.
    return former !== undefined && [former, change.player].includes(this.viewer.id);
  }

  /** Whether the viewer is in an audience that was named at a position. With an event's `seq`, disclosures count too. */
  private sees(
    audience: Audience,
    position: number,
    seq?: number,
    disclosedTo?: readonly Audience[],
  ): boolean {
    const viewer = this.viewerOfEvent(seq);
    if (audience === EVERYONE || viewer.role === 'admin') return true;
    if (seq === undefined && this.unsealings.showsView(position)) return true;
    const cast = this.castAt(position);
    const audiences = this.audiencesToday(audience, seq, disclosedTo);
    const isAdmitted = (one: Viewer) => audiences.some((to) => admits(to, one, cast));
    return isAdmitted(viewer) && (viewer.readBy === undefined || isAdmitted(viewer.readBy));
  }

  private viewerOfEvent(seq: number | undefined): Viewer {
    return seq !== undefined && seq === this.ownRoll ? this.caller : this.viewer;
  }

  private knownDisclosures(seq: number): readonly Audience[] {
    return this.timeline.history.disclosuresOf(seq, this.seesEvent) ?? [];
  }

  /** An audience, and those that its event has been disclosed to since. */
  private audiencesToday(
    audience: Exclude<Audience, 'everyone'>,
    seq: number | undefined,
    disclosedTo?: readonly Audience[],
  ): readonly Audience[] {
    if (seq === undefined) return [audience];
    const { history } = this.timeline;
    if (this.unsealings.showsEvent(seq)) return [EVERYONE];
    const disclosures = disclosedTo ?? history.disclosuresOf(seq) ?? [];
    // A GM is handed every member's key, and can make more. So what is kept from the GM is kept from every key. In a
    // fork, which the original table does not see, it is not even its sender's to bring back.
    const isOpenToAudience = audience.gm === true || (this.isSender && seq >= history.forkedAt);
    return isOpenToAudience ? [audience, ...disclosures] : disclosures;
  }

  /**
   * Who can see a secret event today, as far as a viewer who sees it knows. They see its audience, and members, who plays
   * whom and open sheets are public. A disclosure counts only if they see that too.
   */
  private seenBy(audience: Exclude<Audience, 'everyone'>, seq: number): SeenBy {
    const viewer = this.viewerOfEvent(seq);
    const cast = this.castAt(seq);
    const known = this.audiencesToday(audience, seq, this.knownDisclosures(seq));
    const audiences = known.some((to) => admits(to, viewer, cast))
      ? known
      : [...known, { members: [viewer.id] }];
    if (audiences.some((to) => admits(to, THE_PUBLIC, cast))) return EVERYONE;
    const secret = audiences.filter((to) => to !== EVERYONE);
    const named = secret.flatMap(({ members = [], characters = [], sheets = [] }) => [
      ...members,
      ...[...characters, ...sheets].flatMap((character) => cast.playerOf(character) ?? []),
    ]);
    const { members } = campaign.of(this.head.state);
    return {
      gm: secret.some(({ gm }) => gm),
      members: [...new Set(named)].filter((id) => lookup(members, id)?.revoked === false),
    };
  }

  /**
   * Today's characters, without those who have taken over an id since a position. An undo frees a character's id, and
   * the next character to have it must inherit neither the first one's secrets nor the credit for their deeds.
   */
  private castAt(position: number): Cast {
    const { cast, head } = this;
    const { history } = this.timeline;
    if (!history.hasReusedIds) return cast;
    const isSame = (id: string) => history.creationOf(id, position) === history.creationOf(id, head.seq);
    return {
      nameOf: (id) => (isSame(id) ? cast.nameOf(id) : undefined),
      playerOf: (id) => (isSame(id) ? cast.playerOf(id) : undefined),
      hasOpenSheet: (id) => isSame(id) && cast.hasOpenSheet(id),
    };
  }

  /**
   * The command and the hidden seed go only to those who see the whole entry. Were the seed to go by the draws alone,
   * its absence would tell a viewer that one of the stubs is a draw.
   */
  private filter<Open>(read: Entry, open: (event: SaltedEvent) => Open) {
    const entry = this.timeline.history.redactions.applyTo(read);
    const { seq, at, session, hash, command, previous, format, rules, seeds, commitments } = entry;
    const whole = this.seesAll(entry);
    const isOpen = this.opensIn(entry, whole);
    return {
      seq,
      at,
      session,
      hash,
      command: whole
        ? {
            name: command.name,
            by: command.by,
            input: command.input as Record<string, unknown>,
            salt: command.salt,
          }
        : { sealed: true as const, digest: commandDigest(command) },
      events: entry.events.map((event) =>
        isOpen(event) ? open(event) : { seq: event.seq, sealed: true as const, digest: eventDigest(event) },
      ),
      previous,
      // That an entry has been erased is as secret as it was.
      format: whole ? format : FORMAT,
      rules,
      seeds: { open: seeds.open, hidden: whole ? seeds.hidden : undefined },
      commitments,
    };
  }
}
