import { Module } from '@nestjs/common';
import { NetworkController } from './network.controller.js';

/** Tells a dashboard that was opened on the server's own computer which address to put in invitations. */
@Module({ controllers: [NetworkController] })
export class NetworkModule {}
