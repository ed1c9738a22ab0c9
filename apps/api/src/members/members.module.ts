import { Module } from '@nestjs/common';
import { CodesController } from './codes.controller.js';
import { ExtraKeysController } from './extra-keys.controller.js';
import { MembersController } from './members.controller.js';

/** Members and their keys. */
@Module({ controllers: [MembersController, ExtraKeysController, CodesController] })
export class MembersModule {}
