import { ImportWorkers } from '@ledger/imports';
import { Module } from '@nestjs/common';
import { ImportsController } from './imports.controller.js';
import { LuckController } from './luck.controller.js';

@Module({ controllers: [ImportsController, LuckController], providers: [ImportWorkers] })
export class ImportsModule {}
