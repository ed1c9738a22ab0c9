// Like client.ts, this reaches past the client's public interface, which has no call for a scavenge.
import { type BaseOptions, convertToCommandError, type EventStoreDBClient } from '@eventstore/db-client';
import { OperationsClient } from '@eventstore/db-client/generated/operations_grpc_pb.js';
import operations from '@eventstore/db-client/generated/operations_pb.js';

const { ScavengeResp, StartScavengeReq } = operations;

/** Asks the node to clear its files of removed events, in the background. Gives false if it is busy with an earlier scavenge. */
export function startScavenge(client: EventStoreDBClient, options: BaseOptions): Promise<boolean> {
  const request = new StartScavengeReq().setOptions(new StartScavengeReq.Options().setThreadCount(1));
  return client['execute'](
    OperationsClient,
    'startScavenge',
    (stub) =>
      new Promise<boolean>((resolve, reject) => {
        stub.startScavenge(request, ...client['callArguments'](options), (error, response) => {
          if (error) reject(convertToCommandError(error));
          else resolve(response.getScavengeResult() === ScavengeResp.ScavengeResult.STARTED);
        });
      }),
  );
}
