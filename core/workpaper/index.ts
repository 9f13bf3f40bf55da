export {
  writeWorkpaper,
  type WorkpaperFormat,
  type WorkpaperList,
  type WorkpaperOptions,
  type WrittenWorkpaper,
} from './write-workpaper.js';
