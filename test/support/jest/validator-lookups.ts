// For each object that it validates, class-validator scans every decorated class.
// A worker holds each class twice, from the source and from the build, and the scans took nearly half of its time.
// This remembers what they find. Validation itself is unchanged, and a spawned server runs without this.
import { getMetadataStorage } from 'class-validator';

const storage = getMetadataStorage();
const scan = storage.getTargetValidationMetadatas.bind(storage);
const add = storage.addValidationMetadata.bind(storage);
const found = new Map();

storage.addValidationMetadata = (metadata) => {
  found.clear();
  add(metadata);
};

storage.getTargetValidationMetadatas = (type, ...options) => {
  if (options.some(Boolean)) return scan(type, ...options);
  if (!found.has(type)) found.set(type, scan(type, ...options));
  return found.get(type);
};
