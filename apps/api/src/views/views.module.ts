import type { Rulebook } from '@ledger/rulebook';
import { CharacterView } from '@ledger/table';
import { type DynamicModule, Module } from '@nestjs/common';
import { projectionController } from './projection-controller.js';
import { RuleSetsController } from './rule-sets.controller.js';
import { UnknownViewController } from './unknown-view.controller.js';
import { collectionController, viewController } from './view-controllers.js';
import { withSheets } from './view-shapes.js';

/** The routes of each view and projection in a rulebook, and the route that describes them. */
@Module({})
export class ViewsModule {
  static register({ views, projections, sheets }: Rulebook): DynamicModule {
    const CharacterWithSheets = withSheets(sheets).meta({ id: 'Character' });
    const controllers = [...views].map(([path, view]) =>
      view.defines === 'collection'
        ? collectionController(path, view, view.shape === CharacterView ? CharacterWithSheets : view.shape)
        : viewController(path, view),
    );
    for (const [path, projection] of projections) controllers.push(projectionController(path, projection));
    return { module: ViewsModule, controllers: [...controllers, RuleSetsController, UnknownViewController] };
  }
}
