// The double's messages, made with the client's own generated classes.
import gossip from '@eventstore/db-client/generated/gossip_pb.js';
import operations from '@eventstore/db-client/generated/operations_pb.js';
import features from '@eventstore/db-client/generated/serverfeatures_pb.js';
import shared from '@eventstore/db-client/generated/shared_pb.js';
import streams from '@eventstore/db-client/generated/streams_pb.js';
import { Metadata, status } from '@grpc/grpc-js';

const { AppendReq, AppendResp, ReadResp, TombstoneResp } = streams;
const identifier = (stream) =>
  new shared.StreamIdentifier().setStreamName(new Uint8Array(Buffer.from(stream)));

export const streamOf = (options) =>
  Buffer.from(options.getStreamIdentifier().getStreamName_asU8()).toString();

export function failure(code, details, trailers = {}) {
  const metadata = new Metadata();
  for (const [key, value] of Object.entries(trailers)) metadata.set(key, `${value}`);
  return { code, details, metadata };
}

export const streamDeleted = (stream) =>
  failure(status.FAILED_PRECONDITION, `Event stream '${stream}' is deleted.`, {
    exception: 'stream-deleted',
    'stream-name': stream,
  });

export const tombstoned = () => new TombstoneResp().setNoPosition(new shared.Empty());

export const proposedEvent = (message) => ({
  id: message.getId().getString(),
  type: message.getMetadataMap().get('type'),
  contentType: message.getMetadataMap().get('content-type'),
  data: message.getData_asU8(),
  metadata: message.getCustomMetadata_asU8(),
});

/** The messages with which a client starts an append to a new stream, up to its first event. */
export function startOfAppend(stream, id) {
  const options = new AppendReq.Options()
    .setStreamIdentifier(identifier(stream))
    .setNoStream(new shared.Empty());
  const event = new AppendReq.ProposedMessage().setId(new shared.UUID().setString(id));
  event.getMetadataMap().set('type', 'note.written').set('content-type', 'application/json');
  return [new AppendReq().setOptions(options), new AppendReq().setProposedMessage(event)];
}

export const appended = (revision) =>
  new AppendResp().setSuccess(new AppendResp.Success().setCurrentRevision(`${revision}`));

export function conflict(head) {
  const wrong = new AppendResp.WrongExpectedVersion();
  if (head < 0) wrong.setCurrentNoStream(new shared.Empty());
  else wrong.setCurrentRevision(`${head}`);
  return new AppendResp().setWrongExpectedVersion(wrong);
}

export function recorded({ id, type, contentType, data, metadata, stream, revision, position }) {
  const event = new ReadResp.ReadEvent.RecordedEvent()
    .setId(new shared.UUID().setString(id))
    .setStreamIdentifier(identifier(stream))
    .setStreamRevision(`${revision}`)
    .setCommitPosition(`${position}`)
    .setPreparePosition(`${position}`)
    .setData(data)
    .setCustomMetadata(metadata);
  event.getMetadataMap().set('type', type).set('content-type', contentType).set('created', '0');
  return new ReadResp().setEvent(new ReadResp.ReadEvent().setEvent(event));
}

export const notFound = (stream) =>
  new ReadResp().setStreamNotFound(new ReadResp.StreamNotFound().setStreamIdentifier(identifier(stream)));

export const confirmation = () =>
  new ReadResp().setConfirmation(new ReadResp.SubscriptionConfirmation().setSubscriptionId('double'));

export const batchAppendOffered = () =>
  new features.SupportedMethods().setMethodsList([
    new features.SupportedMethod()
      .setServiceName('event_store.client.streams.streams')
      .setMethodName('batchappend'),
  ]);

export const clusterLedBy = (port) =>
  new gossip.ClusterInfo().setMembersList([
    new gossip.MemberInfo()
      .setState(gossip.MemberInfo.VNodeState.LEADER)
      .setIsAlive(true)
      .setHttpEndPoint(new gossip.EndPoint().setAddress('127.0.0.1').setPort(port)),
  ]);

export function scavengeAnswer(isBusy: boolean) {
  const { STARTED, INPROGRESS } = operations.ScavengeResp.ScavengeResult;
  return new operations.ScavengeResp()
    .setScavengeId('a-scavenge')
    .setScavengeResult(isBusy ? INPROGRESS : STARTED);
}
