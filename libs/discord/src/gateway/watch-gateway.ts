import { GatewayCloseCodes } from '@discordjs/core';
import { type WebSocketManager, WebSocketShardEvents } from '@discordjs/ws';
import { WRONG_TOKEN } from './register.js';

/** Says when the connection is lost and when it is back. The library reconnects by itself, and this rejects if it cannot. */
export function watchGateway(gateway: WebSocketManager, log: (line: string) => void): Promise<never> {
  let lastClose: GatewayCloseCodes | undefined;
  let isDown = false;
  const onUp = () => {
    log('Connected to Discord.');
    isDown = false;
  };
  gateway.on(WebSocketShardEvents.Ready, onUp).on(WebSocketShardEvents.Resumed, onUp);
  gateway.on(WebSocketShardEvents.Closed, (code: GatewayCloseCodes) => {
    if (!isDown) log(`The connection to Discord's gateway has closed, with the code ${code}.`);
    [lastClose, isDown] = [code, true];
  });
  return new Promise((_, reject) => {
    gateway.on(WebSocketShardEvents.Error, ({ message }) => {
      const isToken = lastClose === GatewayCloseCodes.AuthenticationFailed;
      reject(new Error(isToken ? WRONG_TOKEN : `Discord's gateway will not take the bot back: ${message}.`));
    });
  });
}
