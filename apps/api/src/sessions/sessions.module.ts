import { Module } from '@nestjs/common';
import { ReceiptsModule } from '../receipts/receipts.module.js';
import { MomentsController } from './moments.controller.js';
import { SessionsController } from './sessions.controller.js';

/** Sessions of play, their recaps and their moments. */
@Module({ imports: [ReceiptsModule], controllers: [SessionsController, MomentsController] })
export class SessionsModule {}
