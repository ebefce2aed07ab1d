export { startService } from './service';
