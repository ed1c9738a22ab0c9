import { isIP } from 'node:net';
import { checkServerIdentity } from 'node:tls';
import {
  type CallCredentials,
  ChannelCredentials,
  type ChannelOptions,
  experimental,
  type VerifyOptions,
} from '@grpc/grpc-js';

/** A name that is reserved never to exist, so a server answers it with its default certificate. */
const NO_NAME = 'ip-address.invalid';

/**
 * TLS that also works to an IP address, which is how a cluster often advertises its nodes. grpc-js sends the address as
 * the server's name, which TLS forbids and Node refuses from version 25. It cannot be told to send none, so it is given
 * another, and the certificate is still checked against the address.
 */
export class TlsCredentials extends ChannelCredentials {
  constructor(private readonly authority: Buffer | undefined) {
    super();
  }

  _isSecure(): boolean {
    return true;
  }

  _equals(other: ChannelCredentials): boolean {
    return other === this;
  }

  _createSecureConnector(
    target: experimental.GrpcUri,
    options: ChannelOptions,
    callCredentials?: CallCredentials,
  ): experimental.SecureConnector {
    // Through an HTTP proxy, `target` is the proxy.
    const beyondProxy = options['grpc.http_connect_target']?.replace(/^dns:/, '');
    const host = experimental.splitHostPort(beyondProxy ?? target.path)?.host ?? '';
    const byAddress = isIP(host) !== 0;
    const verify: VerifyOptions = byAddress
      ? { checkServerIdentity: (_, found) => checkServerIdentity(host, found) }
      : {};
    const named = byAddress ? { ...options, 'grpc.ssl_target_name_override': NO_NAME } : options;
    const credentials = ChannelCredentials.createSsl(this.authority, null, null, verify);
    return credentials._createSecureConnector(target, named, callCredentials);
  }
}
