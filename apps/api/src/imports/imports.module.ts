import { ImportWorkers } from '@ledger/imports';
import { Module } from '@nestjs/common';
import { ImportsController } from './imports.controller.js';

@Module({ controllers: [ImportsController], providers: [ImportWorkers] })
export class ImportsModule {}
