export { listRoutes as operationsIn } from '../openapi/routes.js';
